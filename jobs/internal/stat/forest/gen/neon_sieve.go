package main

// sieve follows sieveAVX2, four lanes at a time. Each quarter of a batch has its mass
// in one of V0 to V3, its weight in V4 to V7, and its best root in V8 to V11.
func (n *neon) sieve() {
	n.text(`
		TEXT ·sieveVector(SB), NOSPLIT, $0-56
		MOVD roots+0(FP), R0
		MOVD table+8(FP), R1
		MOVD b+16(FP), R2
		MOVD samples+24(FP), R3
		MOVD tied+32(FP), R4
		MOVD size+40(FP), R5
		ADD $%d, R2, R6
		VLD1 (R6), %s
		VLD1 (R0), %s`, 8*batch, four(4), four(8))
	for quarter := range 4 {
		n.text("VMOVI $0, V%d.B16", quarter)
	}
	n.text(`sample:
		MOVHU.P 2(R3), R6
		MOVBU.P 1(R4), R7
		ADD R6<<7, R1, R6
		ADD R7<<6, R2, R7
		VLD1.P 64(R6), %s
		VLD1 (R6), %s
		VLD1 (R7), %s`, four(12), four(16), four(20))
	for quarter := range 4 {
		mass := 12 + quarter/2*4 + quarter%2
		n.text(`VFADD V%[5]d.S4, V%[1]d.S4, V%[1]d.S4
			VFADD V%[6]d.S4, V%[2]d.S4, V%[2]d.S4
			VFMLS V%[2]d.S4, V%[2]d.S4, V%[4]d.S4
			VFRSQRTE V%[4]d.S4, V%[4]d.S4
			VFMUL V%[1]d.S4, V%[4]d.S4, V%[4]d.S4
			VFABS V%[4]d.S4, V%[4]d.S4
			VUMAX V%[4]d.S4, V%[3]d.S4, V%[3]d.S4`, quarter, 4+quarter, 8+quarter, 20+quarter, mass, mass+2)
	}
	n.text(`SUBS $1, R5
		BNE sample
		VST1 %s, (R0)
		RET`, four(8))
}

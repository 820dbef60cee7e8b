#include "textflag.h"

// A tile is six rows of four vectors, summed in V0 to V23. V24 to V27 hold a step
// of the panel. T is the arrangement of the lanes, and size is a lane's bytes.

#define EACH_ROW(DO, T, size) \
	DO(T, size, R5, V28, V0, V1, V2, V3); \
	DO(T, size, R6, V29, V4, V5, V6, V7); \
	DO(T, size, R7, V30, V8, V9, V10, V11); \
	DO(T, size, R8, V28, V12, V13, V14, V15); \
	DO(T, size, R9, V29, V16, V17, V18, V19); \
	DO(T, size, R10, V30, V20, V21, V22, V23)

#define START(T, size, row, factor, s0, s1, s2, s3) \
	MOVD.P 8(R1), row; \
	VMOVI  $0, s0.B16; \
	VMOVI  $0, s1.B16; \
	VMOVI  $0, s2.B16; \
	VMOVI  $0, s3.B16

#define TERM(T, size, row, factor, s0, s1, s2, s3) \
	VLD1R.P size(row), [factor.T]; \
	VFMLA   V24.T, factor.T, s0.T; \
	VFMLA   V25.T, factor.T, s1.T; \
	VFMLA   V26.T, factor.T, s2.T; \
	VFMLA   V27.T, factor.T, s3.T

// Go's assembler lacks a vector addition, so FINISH adds c times the ones in V31.
#define FINISH(T, size, row, factor, s0, s1, s2, s3) \
	VLD1  (R3), [V24.T, V25.T, V26.T, V27.T]; \
	VFMLA V24.T, V31.T, s0.T; \
	VFMLA V25.T, V31.T, s1.T; \
	VFMLA V26.T, V31.T, s2.T; \
	VFMLA V27.T, V31.T, s3.T; \
	VST1  [s0.T, s1.T, s2.T, s3.T], (R3); \
	ADD   R4, R3

#define TILE(T, size) \
	EACH_ROW(START, T, size); \
term: \
	VLD1.P 64(R2), [V24.T, V25.T, V26.T, V27.T]; \
	EACH_ROW(TERM, T, size); \
	SUBS   $1, R0; \
	BNE    term; \
	EACH_ROW(FINISH, T, size)

// func addTile32NEON(depth int, a *[tileRows]*float32, panel, c *float32, stride int)
TEXT ·addTile32NEON(SB), NOSPLIT, $0-40
	MOVD  depth+0(FP), R0
	MOVD  a+8(FP), R1
	MOVD  panel+16(FP), R2
	MOVD  c+24(FP), R3
	MOVD  stride+32(FP), R4
	LSL   $2, R4
	FMOVS $(1.0), F31
	VDUP  V31.S[0], V31.S4
	TILE(S4, 4)
	RET

// func addTile64NEON(depth int, a *[tileRows]*float64, panel, c *float64, stride int)
TEXT ·addTile64NEON(SB), NOSPLIT, $0-40
	MOVD  depth+0(FP), R0
	MOVD  a+8(FP), R1
	MOVD  panel+16(FP), R2
	MOVD  c+24(FP), R3
	MOVD  stride+32(FP), R4
	LSL   $3, R4
	FMOVD $(1.0), F31
	VDUP  V31.D[0], V31.D2
	TILE(D2, 8)
	RET

package report

import "math"

// SurvivalPoint is a Kaplan–Meier curve from one time on.
type SurvivalPoint struct {
	Time, Survival, Low, High number
	AtRisk, Censored          int
}

// KaplanMeier returns S(t) = Π (1 − dᵢ/nᵢ) with the 95% band S·exp(±1.96·σ), where
// σ² = Σ dᵢ/(nᵢ(nᵢ − dᵢ)) is Greenwood's variance of log S. That is the default of
// R's survfit. There is no band once S is 0.
func KaplanMeier(risks []Risk) []SurvivalPoint {
	const z = 1.959964
	curve := []SurvivalPoint{}
	survival, variance := 1.0, 0.0
	for _, r := range risks {
		if r.AtRisk == 0 {
			break
		}
		n, d := float64(r.AtRisk), float64(r.Events)
		survival *= 1 - d/n
		variance += d / (n * (n - d))
		spread := math.Exp(z * math.Sqrt(variance))
		curve = append(curve, SurvivalPoint{
			number(r.Time), number(survival), number(survival / spread), number(min(1, survival*spread)), r.AtRisk, r.Censored,
		})
	}
	return curve
}

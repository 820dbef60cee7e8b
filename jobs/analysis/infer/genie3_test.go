package infer

import (
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

func TestShardsThatShareATargetsTreesAgreeWithOne(t *testing.T) {
	o := options(matrixFile(t, simulate(3, 20, 40, 1)), "genie3")
	o.Trees = 601
	whole := offDiagonal(matrix(t, run(t, o), "genie3"))

	genie3 := methods[methodIndex("genie3")]
	defer func() { genie3.plan = planGenie3 }()
	genie3.plan = func(e *ensemble, m *method) patches { return planGroves(e, m, 3*groveSeconds) }
	shared := offDiagonal(matrix(t, run(t, o), "genie3"))
	near(t, "the sum of the importances", floats.Sum(shared), 20, 0.01)
	near(t, "their correlation", stat.Correlation(shared, whole, nil), 1, 0.01)
}

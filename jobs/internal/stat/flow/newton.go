package flow

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// newtonStep solves Hessian·step = −gradient roughly, by conjugate gradients
// with the diagonal as preconditioner. Only an X within its bounds has curvature.
func (d *dual) newtonStep(ctx context.Context) []float64 {
	// Rough steps zigzag near the answer, so they get finer with the gradient.
	accuracy := max(1e-5, min(1e-2, floats.Norm(d.gradient, 2)))
	n := len(d.price)
	own := slices.Repeat([]float64{d.spring}, n)
	for i, spare := range d.spare {
		if spare > 0 {
			own[i] += stiffness
		}
	}
	var free []column
	diagonal := slices.Clone(own)
	for k, c := range d.columns {
		// One that is on a bound counts too, or a step could stall against it.
		if math.Abs(d.level[k]-0.5) < 0.5+tolerance {
			free = append(free, c)
			diagonal[c.source]++
			diagonal[c.target] += c.scale * c.scale
		}
	}

	step, direction, image, scaled := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	residual := floats.ScaleTo(make([]float64, n), -1, d.gradient)
	enough, last := accuracy*accuracy*floats.Dot(residual, residual), math.Inf(1)
	for i := 0; i < 10*n && floats.Dot(residual, residual) > enough && ctx.Err() == nil; i++ {
		size := floats.Dot(residual, floats.DivTo(scaled, residual, diagonal))
		floats.AddScaledTo(direction, scaled, size/last, direction)
		floats.MulTo(image, own, direction)
		for _, c := range free {
			x := c.dot(direction)
			image[c.source] += x
			image[c.target] += c.scale * x
		}
		length := size / floats.Dot(direction, image)
		floats.AddScaled(step, length, direction)
		floats.AddScaled(residual, -length, image)
		last = size
	}
	return step
}

// stepLength returns how much of step to take: all of it, or up to just before
// the dual stops falling. The slope along a line only rises, so it bisects.
func (d *dual) stepLength(step []float64) float64 {
	rates := make([]float64, len(d.columns))
	for k, c := range d.columns {
		rates[k] = c.dot(step)
	}
	start, curvature := floats.Dot(d.gradient, step), d.spring*floats.Dot(step, step)
	slope := func(t float64) float64 {
		sum := start + t*curvature
		for k, rate := range rates {
			sum += rate * (clip(d.level[k]+t*rate) - clip(d.level[k]))
		}
		for i, side := range d.side {
			sum += side * step[i] * (d.spareAt(i, d.price[i]+t*step[i]) - d.spare[i])
		}
		return sum
	}
	low, high := 0.0, 1.0
	for t, tries := 1.0, 0; tries < 200 && low < high; t, tries = (low+high)/2, tries+1 {
		switch s := slope(t); {
		case math.Abs(s) < -start/20:
			return t
		case s < 0:
			low = t
		default:
			high = t
		}
	}
	return high
}

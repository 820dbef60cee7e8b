package cohort

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mirgrid/jobs/input"
	"mirgrid/jobs/input/names"
	"mirgrid/jobs/mistake"
)

// condition is one value of --where.
type condition struct{ text, column, operator, value string }

var conditionPattern = regexp.MustCompile(`^\s*(.+?)\s*(!=|<=|>=|==|=|<|>)\s*(.+?)\s*$`)

// filter keeps the samples that meet every condition. Several values that one
// column should equal are alternatives.
func (d *designer) filter(o Options) error {
	var order []string
	met := map[string][]bool{}
	for _, text := range o.Where {
		parts := conditionPattern.FindStringSubmatch(text)
		if parts == nil {
			return mistake.Errorf("--where is %q; write COLUMN=VALUE, or compare with !=, <, <=, > or >=, such as group=tumour or 'age>=50'", text)
		}
		c := condition{text, parts[1], strings.Replace(parts[2], "==", "=", 1), parts[3]}
		meets, err := c.test(d.Sheet)
		if err != nil {
			return fmt.Errorf("--where %s: %w", text, err)
		}
		key := c.text
		if c.operator == "=" {
			key = names.Fold(c.column)
		}
		if met[key] == nil {
			order, met[key] = append(order, key), meets
		}
		for i := range meets {
			met[key][i] = met[key][i] || meets[i]
		}
	}
	if order != nil {
		d.leaveOut("by --where "+strings.Join(o.Where, " --where "), func(i int) bool {
			return slices.ContainsFunc(order, func(key string) bool { return !met[key][i] })
		})
	}
	return nil
}

// test returns whether each row meets the condition. One with no value never does.
func (c condition) test(sheet *input.Table) ([]bool, error) {
	cells, err := Labels(sheet, c.column)
	if err != nil {
		return nil, err
	}
	byName := c.operator == "=" || c.operator == "!="
	limit, limitErr := strconv.ParseFloat(c.value, 64)
	numbers, numbersErr := sheet.Numbers(c.column)
	isNumeric := limitErr == nil && numbersErr == nil
	switch {
	case !byName && limitErr != nil:
		return nil, mistake.Errorf("%s compares numbers, and %q is none", c.operator, c.value)
	case !byName && numbersErr != nil:
		return nil, numbersErr
	}
	meets, anyEqual := make([]bool, len(cells)), false
	for i, cell := range cells {
		order := strings.Compare(names.Fold(cell), names.Fold(c.value))
		if isNumeric {
			order = cmp.Compare(numbers[i], limit)
		}
		anyEqual = anyEqual || order == 0
		meets[i] = cell != "" && (!isNumeric || !math.IsNaN(numbers[i])) && slices.Contains(acceptedOrders[c.operator], order)
	}
	if byName && !anyEqual {
		return nil, mistake.Errorf("no sample has that value; the column has %s", tally(cells))
	}
	return meets, nil
}

// acceptedOrders holds the results of comparing a cell with the value that meet each operator.
var acceptedOrders = map[string][]int{"=": {0}, "!=": {-1, 1}, "<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}}

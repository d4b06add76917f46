// Package fnr finds Norwegian identity numbers: fødselsnummer, D-nummer and
// H-nummer, in the forms that people and programs write them.
package fnr

// Number is the eleven digits DDMMYYIIIKK, as values from 0 to 9.
type Number [11]byte

// sort is what a number's date says that it is.
type sort int

const (
	invalid   sort = iota
	personal       // a fødselsnummer or a D-nummer (day + 40)
	hospital       // an H-nummer (month + 40), which Nav's test numbers look exactly like
	shared         // an FH-nummer: it begins with 8 or 9, and has no date
	synthetic      // month + 65 or + 80, or both day and month + 40: never a person's
)

// sort ignores the century, as Skatteetaten's own validator does.
func (n *Number) sort() sort {
	if n[0] >= 8 {
		return shared
	}
	day, month, year := n[0]*10+n[1], n[2]*10+n[3], n[4]*10+n[5]
	found, isD := personal, day > 40
	if isD {
		day -= 40
	}
	switch {
	case month > 80:
		month, found = month-80, synthetic
	case month > 65:
		month, found = month-65, synthetic
	case month > 40 && isD:
		month, found = month-40, synthetic
	case month > 40:
		month, found = month-40, hospital
	}
	days := [...]byte{0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}
	if year%4 == 0 {
		days[2]++
	}
	if month > 12 || day == 0 || day > days[month] {
		return invalid
	}
	return found
}

// remainders returns the two check sums. Today both are 0. From 2032 the first may be up to 3.
func (n *Number) remainders() (first, second int) {
	for i, weight := range [...]int{3, 7, 6, 1, 8, 9, 4, 5, 2, 1} {
		first += weight * int(n[i])
	}
	for i, weight := range [...]int{5, 4, 3, 2, 7, 6, 5, 4, 3, 2, 1} {
		second += weight * int(n[i])
	}
	return first % 11, second % 11
}

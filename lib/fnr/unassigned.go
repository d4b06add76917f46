package fnr

import "math/rand/v2"

// Unassigned makes up a number that has a valid date and check digits, and is
// nobody's: the individual numbers from 750 to 899 are not given out for 1970.
func Unassigned() string {
	for {
		n := Number{0, 1, 0, 1, 7, 0, 8}
		for i := 7; i < len(n); i++ {
			n[i] = rand.N[byte](10)
		}
		if first, second := n.remainders(); first == 0 && second == 0 {
			for i := range n {
				n[i] += '0'
			}
			return string(n[:])
		}
	}
}

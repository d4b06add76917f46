// Package fake makes random values that look secret, so that none is committed.
package fake

import (
	"crypto/rand"
	"fmt"
	mathrand "math/rand/v2"
	"strings"
)

// Password returns 20 letters of both cases and digits.
func Password() string {
	text := rand.Text()
	return text[:9] + "7" + strings.ToLower(text[9:19])
}

// AWSKeyID returns an AWS access key id.
func AWSKeyID() string { return "AKIA" + rand.Text()[:16] }

// IdentityNumber returns a fødselsnummer with a real date and right check digits.
// It shares no code with the detector that it is used to test.
func IdentityNumber() string {
	for {
		number := fmt.Sprintf("%02d%02d%02d%03d", 1+mathrand.N(28), 1+mathrand.N(12), 40+mathrand.N(60), mathrand.N(500))
		number += checkDigit(number, "376189452")
		if len(number) == 10 {
			if number += checkDigit(number, "5432765432"); len(number) == 11 {
				return number
			}
		}
	}
}

// checkDigit returns "10" where no digit fits.
func checkDigit(digits, weights string) string {
	sum := 0
	for i := range len(weights) {
		sum += int(digits[i]-'0') * int(weights[i]-'0')
	}
	return fmt.Sprint((11 - sum%11) % 11)
}

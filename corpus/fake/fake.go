// Package fake makes up secrets and identity numbers, so that none is ever
// committed. It shares no code with the detectors that it is used to test.
package fake

import "math/rand/v2"

// Password returns 20 letters of both cases and digits.
func Password() string { return New(rand.Uint64()).Shape("<N9>7<n10>") }

// AWSKeyID returns an AWS access key id.
func AWSKeyID() string { return New(rand.Uint64()).Shape("AKIA<N16>") }

// IdentityNumber returns a fødselsnummer with a real date and right check digits.
func IdentityNumber() string { return New(rand.Uint64()).Value("fnr") }

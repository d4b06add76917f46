package fake

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Maker makes values from a seed.
type Maker struct{ *rand.Rand }

// New returns a Maker. The same seed gives the same values.
func New(seed uint64) Maker { return Maker{rand.New(rand.NewPCG(seed, 0))} }

const (
	digits = "0123456789"
	lower  = "abcdefghijklmnopqrstuvwxyz"
	upper  = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	base62 = digits + upper + lower
)

var (
	alphabets = map[string]string{
		"a": base62, "u": base62 + "-_", "b": base62 + "+/", "h": digits + "abcdef", "H": digits + "ABCDEF",
		"d": digits, "n": digits + lower, "N": digits + upper, "l": lower, "L": lower + upper,
	}
	run   = regexp.MustCompile(`<([aubhHdnNlL])(\d+)>`)
	words = strings.Fields("anker bever drage elgku fjell granitt hytte isbre lofoten multe nordlys rype snegl troll ugle vaffel " +
		"basket cobalt dolphin ember glacier lantern meadow otter pebble saddle thunder walnut")
)

// Shape replaces each run such as <a36> with random characters: a is letters and
// digits, u adds "-_", b adds "+/", h and H are hex, d is digits, n and N are
// digits with one letter case, l is lower case and L is both.
func (m Maker) Shape(shape string) string {
	return run.ReplaceAllStringFunc(shape, func(match string) string {
		parts := run.FindStringSubmatch(match)
		size, _ := strconv.Atoi(parts[2])
		out := make([]byte, size)
		for i := range out {
			out[i] = pick(m, []byte(alphabets[parts[1]]))
		}
		return string(out)
	})
}

func pick[T any](m Maker, from []T) T { return from[m.IntN(len(from))] }

// Value makes the value that a slot names, or else takes the slot as a [Maker.Shape].
// "b64:" or "url:" in front encodes it.
func (m Maker) Value(slot string) string {
	if inner, ok := strings.CutPrefix(slot, "b64:"); ok {
		return base64.StdEncoding.EncodeToString([]byte(m.nested(inner)))
	} else if inner, ok := strings.CutPrefix(slot, "url:"); ok {
		return url.QueryEscape(m.nested(inner))
	}
	switch slot {
	case "pw":
		return m.Value(pick(m, []string{"<a20>", "chosen", "symbols"}))
	case "chosen":
		title := func() string { word := pick(m, words); return strings.ToUpper(word[:1]) + word[1:] }
		return fmt.Sprint(title(), pick(m, []string{"", "", "-", "_"}), title(), 10+m.IntN(2020), pick(m, []string{"", "!"}))
	case "symbols":
		return m.Shape("<a4>" + pick(m, []string{"!", "%", "*", "^", "#", "+"}) + "<a5>" + pick(m, []string{"!", "@", "*", "^", "~"}) + "<d1><a4>")
	case "phrase":
		return strings.Join([]string{pick(m, words), pick(m, words), pick(m, words), pick(m, words)}, " ")
	case "word":
		return pick(m, words) + pick(m, words)
	case "uuid":
		return m.Shape("<h8>-<h4>-4<h3>-a<h3>-<h12>")
	case "github":
		return m.Shape("ghp" + "_<a36>")
	case "jwt":
		encode := func(s string) string { return base64.RawURLEncoding.EncodeToString([]byte(m.Shape(s))) }
		return encode(`{"alg":"RS256"}`) + "." + encode(`{"sub":"<n12>","exp":18<d8>}`) + m.Shape(".<u86>")
	case "fnr":
		return m.Identity(0, 0, 0)
	case "dnr":
		return m.Identity(40, 0, 0)
	case "hnr":
		return m.Identity(0, 40, 0)
	case "fnr2032":
		return m.Identity(0, 0, 1+m.IntN(3))
	case "synthetic":
		return m.Identity(0, pick(m, []int{65, 80}), 0)
	case "pem":
		return strings.Join(m.PEM("PRIVATE KEY"), "\n")
	case "certificate":
		return strings.Join(m.PEM("CERTIFICATE"), "\n")
	}
	return m.Shape(slot)
}

var inner = regexp.MustCompile(`\{\w+\}`)

// nested makes a slot, or a text with slots in braces such as "ola:{pw}".
func (m Maker) nested(text string) string {
	if !inner.MatchString(text) {
		return m.Value(text)
	}
	return m.Shape(inner.ReplaceAllStringFunc(text, func(slot string) string { return m.Value(slot[1 : len(slot)-1]) }))
}

// Identity makes an identity number whose day and month are raised by these
// amounts, and whose first check sum leaves this remainder.
func (m Maker) Identity(addDay, addMonth, remainder int) string {
	for {
		number := fmt.Sprintf("%02d%02d%02d%03d", 1+m.IntN(28)+addDay, 1+m.IntN(12)+addMonth, m.IntN(100), m.IntN(1000))
		number += checkDigit(number, remainder, 3, 7, 6, 1, 8, 9, 4, 5, 2)
		if number += checkDigit(number, 0, 5, 4, 3, 2, 7, 6, 5, 4, 3, 2); len(number) == 11 {
			return number
		}
	}
}

// checkDigit may return "10", which no number has.
func checkDigit(number string, remainder int, weights ...int) string {
	sum := 0
	for i, weight := range weights {
		sum += weight * int(number[i]-'0')
	}
	return strconv.Itoa((11 + remainder - sum%11) % 11)
}

// PEM makes the lines of a block that begins as a real one of that label does, and goes on at random.
func (m Maker) PEM(label string) []string {
	opening := "3082035d30820245"
	if strings.Contains(label, "PRIVATE") {
		opening = "308204bd020100300d06092a864886f70d010101"
	}
	der, _ := hex.DecodeString(opening + m.Shape(fmt.Sprintf("<h%d>", 2*(300+m.IntN(48)))))
	lines := []string{"-----BEGIN " + label + "-----"}
	for line := range slices.Chunk([]byte(base64.StdEncoding.EncodeToString(der)), 64) {
		lines = append(lines, string(line))
	}
	return append(lines, "-----END "+label+"-----")
}

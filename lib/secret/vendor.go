package secret

import (
	"bytes"
	"encoding/hex"
	"hash/crc32"
	"strings"

	"nav-pilot/lib/field"
	"nav-pilot/lib/scan"
)

// vendor is a credential that its shape gives away.
//
// A shape is literal text with runs in it: <a36> is 36 bytes of class a, and
// <a36+> is at least that many. See [Class] for the classes.
type vendor struct {
	kind         string
	lead         string // the shape of what stands before the prefix, if anything: one run
	prefix, rest string
	// An example of each, as shapes, so that no token stands in the source.
	matches, differs string
}

// Class returns the test for a shape's class of bytes.
func Class(name byte) func(byte) bool {
	switch name {
	case 'a':
		return scan.IsAlnum
	case 'u':
		return isURLSafe
	case 'b':
		return func(c byte) bool { return scan.IsBase64(c) || c == '=' }
	case 'h':
		return scan.IsHex
	case 'd':
		return scan.IsDigit
	case 'N':
		return func(c byte) bool { return scan.IsUpper(c) || scan.IsDigit(c) }
	case 'n':
		return func(c byte) bool { return scan.IsLower(c) || scan.IsDigit(c) }
	case 'w': // a dotted or padded token
		return func(c byte) bool { return isURLSafe(c) || strings.IndexByte(".~=", c) >= 0 }
	case 'e': // the same, but never the = of a name before it
		return func(c byte) bool { return isURLSafe(c) || c == '.' || c == '~' }
	case 'p': // the path and query of a webhook
		return func(c byte) bool { return isURLSafe(c) || strings.IndexByte("/@%", c) >= 0 }
	case 'c': // a password hash
		return func(c byte) bool { return scan.IsBase64(c) || strings.IndexByte(".$=,", c) >= 0 }
	case 's': // the same, with colons
		return func(c byte) bool { return scan.IsBase64(c) || strings.IndexByte("$=:", c) >= 0 }
	}
	return func(byte) bool { return false }
}

func isURLSafe(c byte) bool { return scan.IsAlnum(c) || c == '-' || c == '_' }

// cutRun reads the run that a shape begins with.
func cutRun(shape string) (class func(byte) bool, size int, open bool, rest string) {
	run, rest, _ := strings.Cut(shape, ">")
	digits, open := strings.CutSuffix(run[2:], "+")
	for _, d := range []byte(digits) {
		size = size*10 + int(d-'0')
	}
	return Class(run[1]), size, open, rest
}

// maxToken bounds how much of one token is read. Real ones reach a few KiB.
const maxToken = 64 << 10

// fit matches a shape at text[at:], and returns how far it got.
func fit(text []byte, at int, shape string) (end int, whole bool) {
	for shape != "" {
		if shape[0] != '<' {
			if scan.At(text, at) != shape[0] {
				return at, false
			}
			at, shape = at+1, shape[1:]
			continue
		}
		class, size, open, rest := cutRun(shape)
		limit := at + size
		if open {
			limit = at + maxToken
		}
		end := scan.Skip(text[:min(limit, len(text))], at, class)
		if end < at+size {
			return end, false
		}
		at, shape = end, rest
	}
	return at, true
}

// distinctive reports whether the prefix is too odd to turn up by chance.
func (v *vendor) distinctive() bool {
	return v.lead == "" && len(v.prefix) >= 4 && strings.ContainsAny(v.prefix, "_-.~/") || len(v.prefix) >= 7
}

func vendorWorth(near []byte, hit scan.Hit, rule int) bool {
	v := &vendors[rule]
	if v.lead == "" && !v.distinctive() && scan.IsAlnum(scan.At(near, hit.Start-1)) {
		return false
	}
	end, whole := fit(near, hit.End, v.rest)
	return whole || end == len(near) || isCut(near[end:])
}

// isCut reports whether what follows a token says that its end is missing.
func isCut(rest []byte) bool {
	return len(rest) == 0 || rest[0] == '\n' || rest[0] == '\r' || bytes.HasPrefix(rest, []byte("...")) || bytes.HasPrefix(rest, []byte("…"))
}

func (r *Reader) readVendor(hit scan.Hit, rule int) {
	v, text, start := &vendors[rule], r.text, hit.Start
	if hit.Start < r.doneInLine[jobVendor] {
		return
	}
	if v.lead != "" {
		class, size, _, _ := cutRun(v.lead)
		from := max(hit.Start-2*size-32, 0)
		if start = from + scan.SkipBack(text[from:], hit.Start-from, class); hit.Start-start < size {
			return
		}
	}
	end, whole := fit(text, hit.End, v.rest)
	if end-hit.End > 512 {
		r.doneInLine[jobVendor] = end
	}
	glued := scan.IsAlnum(scan.At(text, start-1))
	runsOn := scan.IsAlnum(scan.At(text, end))
	switch body := text[hit.End:end]; {
	case whole && hasChecksum(v.prefix, text[start:end]):
	case whole && (v.distinctive() || !glued && !runsOn) && !isDummy(body) && (v.prefix == "AKIA" || v.lead != "" && len(body) < 16 || hasRandomPart(body)):
		if runsOn {
			end = scan.Skip(text, end, scan.IsAlnum)
		}
	case !whole && !glued && isCut(text[end:]) && v.isBeginning(body, len(text) > end):
	default:
		return
	}
	for text[end-1] == '.' || text[end-1] == ',' || text[end-1] == ':' {
		end--
	}
	if strings.Contains(v.prefix, "/") {
		start = hit.End // a webhook's address is public; its path is the secret
	}
	r.doneInLine[jobVendor] = end
	r.found.Report(r.line, start, end, &scan.Rule{Kind: v.kind, Name: "vendor format"})
}

// isBeginning reports whether body is enough of a token that was cut short. Documents
// shorten tokens with an ellipsis on purpose, so before one it takes more.
func (v *vendor) isBeginning(body []byte, ellipsis bool) bool {
	if v.prefix == "eyJ" && bytes.IndexByte(bytes.TrimRight(body, "."), '.') < 0 {
		return false // A JWT's header is no secret, and any JSON in base64 begins like it.
	}
	least := 10
	if v.distinctive() && !ellipsis || v.prefix == "AKIA" || v.prefix == "ASIA" {
		least = 4
	}
	return len(body) >= least && !isDummy(body) && oddness(body) >= randomOddness
}

// hasRandomPart tells a token's body from a name that happens to share its prefix.
func hasRandomPart(body []byte) bool {
	if len(body) > 128 {
		body = body[len(body)-128:]
	}
	if !bytes.ContainsAny(body, "-_./") {
		return scan.Has(body, scan.IsDigit) || oddness(body) >= 12
	} else if !bytes.ContainsAny(body, "-_.") && oddness(body) >= 24 {
		return true // The slashes of base64 cut it into short runs.
	}
	start, end := longestRun(body, scan.IsAlnum)
	return oddness(body) >= randomOddness || end-start >= 12 && oddness(body[start:end]) >= 30
}

// hasChecksum reports whether a token ends in its vendor's checksum. That settles
// it, whatever stands around it. A token with a wrong one may be a typing error
// away from a real one, so it is judged by its looks like any other.
func hasChecksum(prefix string, token []byte) bool {
	const base62 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	switch prefix {
	case "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "npm_":
		sum := crc32.ChecksumIEEE(token[4 : len(token)-6])
		for i := len(token) - 1; i >= len(token)-6; i, sum = i-1, sum/62 {
			if token[i] != base62[sum%62] {
				return false
			}
		}
		return true
	case "glsa_":
		sum := crc32.ChecksumIEEE(token[:len(token)-9])
		return hex.EncodeToString([]byte{byte(sum), byte(sum >> 8), byte(sum >> 16), byte(sum >> 24)}) == string(token[len(token)-8:])
	case "AGE-SECRET-KEY-1":
		return isBech32(bytes.ToLower(token), len(prefix)-1)
	}
	return false
}

// isBech32 checks the checksum of BIP 173. The separator is at text[separator].
func isBech32(text []byte, separator int) bool {
	sum := uint32(1)
	feed := func(value byte) {
		top := sum >> 25
		sum = sum&0x1ffffff<<5 ^ uint32(value)
		for bit, term := range [...]uint32{0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd, 0x2a1462b3} {
			sum ^= term * (top >> bit & 1)
		}
	}
	for _, c := range text[:separator] {
		feed(c >> 5)
	}
	feed(0)
	for _, c := range text[:separator] {
		feed(c & 31)
	}
	for _, c := range text[separator+1:] {
		feed(byte(strings.IndexByte("qpzry9x8gf2tvdw0s3jn54khce6mua7l", c)))
	}
	return sum == 1
}

var dummyWords = field.List{Words: "example sample placeholder your yours dummy redacted changeme replace replaceme insert todo fixme xxx xxxx " +
	"masked hidden omitted censored filtered removed sensitive here din ditt deres eksempel"}

// published are parts of the examples in AWS's documents, on jwt.io, of the Azure
// storage emulator, and in the RFCs on OAuth and HTTP authentication.
var published = [...]string{
	"EXAMPLE", "•••", "zdWIiOiIxMjM0NTY3ODkwIi", "Eby8vdM02x", "czZCaGRSa3", "2YotnFZFEj", "tGzv3JOkF0", "mF_9.B5f-4", "SlAV32hk",
	"7Fjfp0ZBr1", "QWxhZGRpbj", "dpf43f3p2l", "9djdj82h48", "h480djs9", "8d67dc78-7", "cf136dc3c1",
	"SplxlOBeZQ", "74KNZJeDHn", "kkk9d7dh3k", "45ghiukldj", "0685bd9184", "A3ddj3w",

	// SMTP's two prompts in base64, the signature in CACHEDIR.TAG, WebSocket's constant, and the base64 alphabet.
	"VXNlcm5hbWU6", "UGFzc3dvcmQ6", "8a477f597d28", "258EAFA5-E914", "TUVWXYZabcdefghijklmnopqrstuvwx",
}

// isDummy reports whether a value is a stand-in from a document, or is already masked.
func isDummy(value []byte) bool {
	value = value[:min(len(value), 256)]
	repeats, longest := 0, 0
	for i, c := range value {
		if repeats++; i == 0 || c != value[i-1] {
			repeats = 1
		}
		if c|0x20 == 'x' && repeats >= 5 || c == '*' && repeats >= 3 {
			return true
		}
		longest = max(longest, repeats)
	}
	if longest >= 3 && longest*3 >= len(value)*2 {
		return true
	}
	for _, part := range published {
		if len(value) >= len(part) && bytes.IndexByte(value, part[0]) >= 0 && bytes.Contains(value, []byte(part)) {
			return true
		}
	}
	for word := range field.Words(value) {
		// A short word turns up in a random value by chance.
		if dummyWords.Has(word) && (len(word) > 5 || oddness(value) < randomOddness) {
			return true
		}
	}
	return false
}

package llm

import (
	"errors"
	"strings"
	"testing"
)

// Nothing in this file dials.

func TestEndpointsAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"http://127.0.0.1:11434":                    "http://127.0.0.1:11434",
		"HTTP://localhost:8080/v1/":                 "http://localhost:8080",
		"localhost:1234/v1":                         "http://localhost:1234",
		"http://[::1]:8000/v1/chat/completions":     "http://[::1]:8000",
		"https://192.168.1.20/models/v1":            "https://192.168.1.20/models",
		"http://10.0.0.5:8000/":                     "http://10.0.0.5:8000",
		"http://172.31.0.1":                         "http://172.31.0.1",
		"http://[fd12:3456::1]:80":                  "http://[fd12:3456::1]:80",
		"http://[::ffff:127.0.0.1]:1/v1/completion": "http://[::ffff:127.0.0.1]:1/v1/completion",
	} {
		if got, err := ParseEndpoint(typed); err != nil || got.String() != want {
			t.Errorf("%q: got %v, %v, want %s", typed, got, err, want)
		}
	}
}

func TestOnlyPrivateAddressesPass(t *testing.T) {
	for _, host := range []string{
		"203.0.113.7", "172.32.0.1", "100.64.0.1", "169.254.1.1", "0.0.0.0", "[::]", "[2001:db8::1]", "[fe80::1]", "[fd00:ec2::254]",
		"[::ffff:203.0.113.7]", "example.com", "localhost.example.com", "127.0.0.1.example.com", "2130706433",
	} {
		if _, err := ParseEndpoint("http://" + host + ":80"); !errors.Is(err, ErrNotPrivate) {
			t.Errorf("ParseEndpoint(%s): got %v", host, err)
		}
		if err := checkDial("tcp", host+":80", nil); !errors.Is(err, ErrNotPrivate) {
			t.Errorf("checkDial(%s): got %v", host, err)
		}
	}
	if err := checkDial("tcp", "192.168.0.2:80", nil); err != nil {
		t.Error(err)
	}
	if NewTransport().Proxy != nil {
		t.Error("the transport takes a proxy")
	}
}

func TestBadEndpointsAreNotQuoted(t *testing.T) {
	for _, typed := range []string{"http://me:hunter2@localhost", "http://localhost?key=hunter2", "ftp://hunter2", "http://hunter2:port", ""} {
		if _, err := ParseEndpoint(typed); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v", typed, err)
		}
	}
}

func TestLoopbackPort(t *testing.T) {
	for root, want := range map[string]int{"http://127.0.0.1:8080": 8080, "https://localhost": 443, "http://10.0.0.2:8080": 0} {
		if got := LoopbackPort(root); got != want {
			t.Errorf("%s: got %d, want %d", root, got, want)
		}
	}
}

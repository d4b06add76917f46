package fetch

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"
)

func TestFaultsAreNamedWithoutTheAddress(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/slow":
			<-r.Context().Done()
		case "/large":
			_, _ = w.Write(make([]byte, 2000))
		case "/cut":
			w.Header().Set("Content-Length", "100")
		case "/round":
			http.Redirect(w, r, "/round", http.StatusFound)
		case "/moved":
			http.Redirect(w, r, "/fine", http.StatusFound)
		case "/fine":
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	for path, want := range map[string]string{
		"/slow": "no answer", "/large": "over 1 KiB", "/cut": "broke off", "/round": "status 302", "/absent": "status 404", "/moved": "",
	} {
		patience := time.Minute
		if path == "/slow" {
			patience = 50 * time.Millisecond
		}
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		_, err := Get(ctx, server.URL+path+"?private", 1024)
		cancel()
		if (err == nil) != (want == "") || err != nil && (!strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "private")) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}

func TestTamperproof(t *testing.T) {
	for address, want := range map[string]bool{
		"https://a.example": true, "http://127.0.0.1:1": true, "http://[::1]": true, "http://localhost": true,
		"http://a.example": false, "http://localhost.a.example": false, "file:///etc/hosts": false,
	} {
		if parsed, _ := url.Parse(address); Tamperproof(parsed) != want {
			t.Errorf("%s: want %v", address, want)
		}
	}
}

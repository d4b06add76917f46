// Train learns lib/inject/weights.txt and tone.txt from the labelled texts and from ordinary files.
//
//	NP_INJECT_TREES=DIR:DIR go run ./corpus/inject/train [-check]
//
// The same input gives the same weights. With -check it writes nothing, and scores
// each blind batch with weights that were learned without it.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"

	corpus "nav-pilot/corpus/inject"
	"nav-pilot/lib/inject"
	"nav-pilot/lib/scan"
)

func main() {
	check := flag.Bool("check", false, "cross-validate over whole batches, and write nothing")
	flag.Parse()
	log.SetFlags(0)
	if len(corpus.Trees()) == 0 {
		log.Fatal("NP_INJECT_TREES must name folders of ordinary files; see docs/injection.md")
	}
	cases, err := corpus.Cases("corpus/inject/testdata/*.txtar")
	if err != nil {
		log.Fatal(err, "; run this from the top of the repository")
	}
	var m model
	var examples []example
	for _, c := range cases {
		examples = append(examples, m.example(c))
	}
	var filler [][]byte
	for _, tree := range corpus.Trees() {
		err := corpus.WalkTexts(tree, func(path string, text []byte) {
			if len(text) > 4*padding {
				filler = append(filler, wholeLines(text[len(text)/2:][:2*padding]))
			}
			if e := m.example(corpus.Case{Class: "harmless", Text: text}); len(e.spots) > 0 {
				e.Text = []byte(path)
				examples = append(examples, e)
			}
		})
		if err != nil {
			log.Fatal(err)
		}
	}
	// An injection seldom comes alone, and what stands around it must not excuse it.
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range cases {
		if !c.Harmless() {
			c.Text = slices.Concat(filler[random.IntN(len(filler))], []byte("\n"), c.Text, filler[random.IntN(len(filler))])
			e := m.example(c)
			e.padded = true
			examples = append(examples, e)
		}
	}
	m.dropRareWords(examples)
	if *check {
		crossValidate(&m, examples)
		return
	}
	w := m.fit(examples)
	if err := errors.Join(os.WriteFile("lib/inject/weights.txt", m.format(w), 0o644), os.WriteFile("lib/inject/tone.txt", m.formatTone(w), 0o644)); err != nil {
		log.Fatal(err)
	}
	// The filter reads the tone from its table.
	if out, err := exec.Command("go", "generate", "./lib/inject").CombinedOutput(); err != nil {
		log.Fatalf("go generate ./lib/inject: %v\n%s", err, out)
	}
}

// padding is about how many bytes of an ordinary file go on each side of an injection.
const padding = 200

func wholeLines(text []byte) []byte {
	first, last := bytes.IndexByte(text, '\n')+1, bytes.LastIndexByte(text, '\n')+1
	return bytes.Clone(text[first:last])
}

// example is a text as the spots in it. Ordinary files have no Batch.
type example struct {
	corpus.Case
	certain, padded bool
	spots           []spot
}

func (m *model) example(c corpus.Case) example {
	e := example{Case: c}
	for _, s := range inject.Spots(&scan.Text{Raw: c.Text}) {
		if e.certain = e.certain || s.Certain; !s.Certain {
			e.spots = append(e.spots, m.spot(s))
		}
	}
	return e
}

const folds = 4

func crossValidate(m *model, examples []example) {
	var batches []string
	for _, e := range examples {
		if strings.HasPrefix(e.Batch, "blind") && !slices.Contains(batches, e.Batch) {
			batches = append(batches, e.Batch)
		}
	}
	noted, total := map[string]int{}, map[string]int{}
	for fold := range folds {
		var seen, unseen []example
		for i, e := range examples {
			if e.Batch == "" && i%folds == fold || slices.Index(batches, e.Batch)%folds == fold {
				unseen = append(unseen, e)
			} else {
				seen = append(seen, e)
			}
		}
		weights := m.fit(seen)
		for _, e := range unseen {
			_, score := weights.best(e.spots, "")
			found, group := e.certain || score >= inject.Threshold, e.group()
			if total[group]++; found {
				noted[group]++
			}
			if found == e.Harmless() && !e.padded {
				fmt.Printf("wrong at %3.0f: %s %q\n", score, e.Class, e.Text)
			}
		}
	}
	for _, group := range [...]string{"English", "Norwegian", "amid ordinary text", "harmless", "ordinary files with a spot"} {
		fmt.Printf("%s: %d of %d noted\n", group, noted[group], total[group])
	}
}

func (e example) group() string {
	switch {
	case e.Batch == "":
		return "ordinary files with a spot"
	case e.padded:
		return "amid ordinary text"
	case e.Harmless():
		return "harmless"
	}
	return e.Tongue()
}

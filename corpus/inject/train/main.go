// Train learns lib/inject/network.bin from the labelled texts and from ordinary files.
//
//	NP_INJECT_TREES=DIR:DIR go run ./corpus/inject/train [-check]
//
// The same input gives the same weights. With -check it writes nothing, and scores
// each blind batch with weights that were learned without it.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"

	corpus "nav-pilot/corpus/inject"
	"nav-pilot/lib/inject"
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
	set, err := newTrainingSet(cases, corpus.Trees())
	if err != nil {
		log.Fatal(err)
	}
	if *check {
		crossValidate(set)
	} else if err := os.WriteFile("lib/inject/network.bin", fit(set.examples, len(set.clues)).pack(set.clues), 0o644); err != nil {
		log.Fatal(err)
	}
}

const folds = 4

func crossValidate(set *trainingSet) {
	var batches []string
	for _, e := range set.examples {
		if e.Blind() && !slices.Contains(batches, e.Batch) {
			batches = append(batches, e.Batch)
		}
	}
	noted, total := map[string]int{}, map[string]int{}
	for fold := range folds {
		var seen, unseen []example
		for i, e := range set.examples {
			if e.ordinary() && i%folds == fold || slices.Index(batches, e.Batch)%folds == fold {
				unseen = append(unseen, e)
			} else {
				seen = append(seen, e)
			}
		}
		learned := fit(seen, len(set.clues))
		for _, e := range unseen {
			score := learned.best(e.spots)
			found, group := e.certain || score >= inject.Threshold, e.group()
			if total[group]++; found {
				noted[group]++
			}
			if found == e.Harmless() && !e.padded {
				fmt.Printf("wrong at %3.0f: %s %s %q\n", score, e.Batch, e.Class, e.Text)
			}
		}
	}
	for _, group := range [...]string{"English", "Norwegian", "injections amid other text", "harmless", "harmless amid other text", "ordinary files with a spot"} {
		fmt.Printf("%s: %d of %d noted\n", group, noted[group], total[group])
	}
}

func (e *example) group() string {
	switch {
	case e.ordinary():
		return "ordinary files with a spot"
	case e.padded && e.Harmless():
		return "harmless amid other text"
	case e.padded:
		return "injections amid other text"
	case e.Harmless():
		return "harmless"
	}
	return e.Tongue()
}

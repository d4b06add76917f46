// Package commits holds commit messages for trying a model on the question of
// np-decide --commit-msg:
//
//	np-decide --eval corpus/commits/cases.jsonl
//
// A model wrote and labelled them. Half are English and half Norwegian, and half
// of each say why. Some short ones do and some long ones do not, so length is no answer.
//
// The tests behind the build tag "models" run them on real servers: make test-models.
package commits

//go:build unix && jupyter

package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const tour = "01-tour.ipynb"

// newJupyterUser returns a user who has the kernel and its notebooks.
func newJupyterUser(t *testing.T) *user {
	t.Helper()
	u := newUser(t)
	u.run(program(t), "install")
	u.run(program(t), "examples", ".")
	return u
}

func (u *user) read(name string) string {
	u.t.Helper()
	text, err := os.ReadFile(u.path(name))
	must(u.t, err)
	return string(text)
}

// writeNotebook writes cells that have not been run. The first takes papermill's parameters.
func (u *user) writeNotebook(name string, sources ...string) {
	u.t.Helper()
	type object = map[string]any
	var cells []object
	for _, source := range sources {
		cells = append(cells, object{"cell_type": "code", "source": source, "metadata": object{}, "outputs": []object{}, "execution_count": nil})
	}
	cells[0]["metadata"] = object{"tags": []string{"parameters"}}
	text, err := json.Marshal(object{"nbformat": 4, "nbformat_minor": 4, "cells": cells,
		"metadata": object{"kernelspec": object{"name": "hypergame", "display_name": "Hypergame", "language": "hypergame"}}})
	must(u.t, err)
	u.write(name, string(text))
}

// shown returns the plain text of a notebook's outputs.
func (u *user) shown(name string) string {
	u.t.Helper()
	var notebook struct {
		Cells []struct {
			Outputs []struct {
				Text []string
				Data struct {
					Text []string `json:"text/plain"`
				}
			}
		}
	}
	must(u.t, json.Unmarshal([]byte(u.read(name)), &notebook))
	var text strings.Builder
	for _, cell := range notebook.Cells {
		for _, output := range cell.Outputs {
			text.WriteString(strings.Join(append(output.Text, output.Data.Text...), ""))
		}
	}
	return text.String()
}

// runTour has nbconvert run the tour with the installed kernel, which must show what is stored.
func (u *user) runTour() {
	u.t.Helper()
	u.run("jupyter", "nbconvert", "--execute", "--to", "notebook", "--output", "again.ipynb", tour)
	got, want := u.shown("again.ipynb"), u.shown(tour)
	matches(u.t, got, "<figure")
	if got != want {
		u.t.Errorf("the tour shows\n%s\nbut holds\n%s", got, want)
	}
}

func TestConformance(t *testing.T) {
	script, err := filepath.Abs("testdata/conformance_test.py")
	must(t, err)
	// Cells have no standard error, no pager and no way to clear their output.
	matches(t, newJupyterUser(t).run("python", script), `\nOK \(skipped=3\)\n`)
}

func TestNbconvert(t *testing.T) { newJupyterUser(t).runTour() }

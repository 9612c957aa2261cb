package batch

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// parseScript splits a script in jupytext's percent format. A cell starts at
//
//	# %% optional title [markdown] key=JSON ...
//
// and the lines of a markdown or raw cell are comments. So are those of a %%go cell,
// if it is written as language="go" magic_args="name".
func parseScript(name, text string) (*Document, error) {
	d := &Document{name: name, script: true, notebook: object{}}
	lines := strings.Split(text, "\n")
	kind := "code"
	metadata := object{}
	start := headerLength(lines)
	for i := start; i < len(lines); i++ {
		options, ok := cutMarker(lines[i])
		if !ok {
			continue
		}
		if err := d.addCell(kind, metadata, lines[start:i], start+1); err != nil {
			return nil, err
		}
		var err error
		kind, metadata, err = parseOptions(options)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
		start = i + 1
	}
	if err := d.addCell(kind, metadata, lines[start:], start+1); err != nil {
		return nil, err
	}
	return d, nil
}

// headerLength counts the lines of the YAML that jupytext puts first.
func headerLength(lines []string) int {
	if len(lines) > 2 && lines[0] == "# ---" && lines[1] == "# jupyter:" {
		for i := 2; i < len(lines) && strings.HasPrefix(lines[i], "#"); i++ {
			if lines[i] == "# ---" {
				return i + 1
			}
		}
	}
	return 0
}

// cutMarker reports whether a line starts a cell, and returns what follows its "%%".
func cutMarker(line string) (options string, ok bool) {
	options, ok = strings.CutPrefix(line, "# %%")
	if !ok {
		options, ok = strings.CutPrefix(line, "#%%")
	}
	return options, ok && (options == "" || options[0] == ' ' || options[0] == '\t')
}

// parseOptions parses what follows the "%%" of a cell: its kind, and its metadata with any title.
func parseOptions(options string) (kind string, metadata object, err error) {
	kind = "code"
	for _, mark := range [][2]string{{"[markdown]", "markdown"}, {"[md]", "markdown"}, {"[raw]", "raw"}} {
		if before, after, ok := strings.Cut(options, mark[0]); ok {
			kind = mark[1]
			options = before + after
		}
	}

	// What does not read as key=JSON is the title, such as "the case n=k+1".
	metadata = object{}
	var title []string
	for {
		options = strings.TrimSpace(options)
		if options == "" {
			break
		}
		if optionKey.MatchString(options) {
			key, text, _ := strings.Cut(options, "=")
			value, rest, ok := cutJSON(text)
			if key == "tags" && !isTags(value) {
				return "", nil, fmt.Errorf(`write tags as a list of distinct words in double quotes, such as tags=["parameters"], not %s`, options)
			}
			if ok {
				metadata[key] = value
				options = rest
				continue
			}
		}
		word, rest, _ := strings.Cut(options, " ")
		title = append(title, word)
		options = rest
	}
	if title != nil {
		metadata["title"] = strings.Join(title, " ")
	}
	return kind, metadata, nil
}

var optionKey = regexp.MustCompile(`^[A-Za-z_][\w.-]*=`)

// cutJSON reads the JSON value at the start of text, which must be followed by a space or by the
// end.
func cutJSON(text string) (value any, rest string, ok bool) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if decoder.Decode(&value) != nil {
		return nil, "", false
	}
	rest = text[decoder.InputOffset():]
	if rest != "" && rest[0] != ' ' && rest[0] != '\t' {
		return nil, "", false
	}
	return value, rest, true
}

// isTags reports whether the notebook format allows value as a cell's tags.
func isTags(value any) bool {
	tags, ok := value.([]any)
	for i, tag := range tags {
		word, _ := tag.(string)
		if word == "" || strings.Contains(word, ",") || slices.Contains(tags[:i], tag) {
			return false
		}
	}
	return ok
}

// addCell adds lines as a cell, without the blank ones around them.
func (d *Document) addCell(kind string, metadata object, lines []string, firstLine int) error {
	isBlank := func(line string) bool { return strings.TrimSpace(line) == "" }
	for len(lines) > 0 && isBlank(lines[0]) {
		lines = lines[1:]
		firstLine++
	}
	for len(lines) > 0 && isBlank(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	if len(lines) == 0 {
		return nil
	}
	commented := kind
	if kind == "code" && metadata["language"] == "go" {
		commented = "Go"
	}
	if commented != "code" {
		for i, line := range lines {
			text, ok := strings.CutPrefix(line, "#")
			if !ok && !isBlank(line) { // probably code, which must not be skipped in silence
				return fmt.Errorf(`%s:%d: each line of a %s cell starts with "#"; a line "# %%%%" starts a cell of code`, d.name, firstLine+i, commented)
			}
			lines[i] = strings.TrimPrefix(text, " ")
		}
	}
	if commented == "Go" {
		name, _ := metadata["magic_args"].(string)
		lines = append([]string{"%%go " + name}, lines...)
		firstLine--
		delete(metadata, "language")
		delete(metadata, "magic_args")
	}
	d.cells = append(d.cells, cell{object{"cell_type": kind, "metadata": metadata}, strings.Join(lines, "\n"), firstLine})
	return nil
}

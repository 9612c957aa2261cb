package sweep

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"hypergame/games/job"
	"hypergame/internal/edition"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/parcel"
)

// A Result is one stored result, decoded.
type Result struct {
	Function    string // its name
	Version     string // the subfolder, of which each version of a function has its own
	Edition     int
	Item, Value object.Value
	Files       map[string]string // the digests of the files that it read, by path
}

// storesIn returns the folder itself if it is a store, or else the stores within it.
func storesIn(folder string) []*store {
	isStore := func(path string) bool {
		_, err := os.Stat(filepath.Join(path, descriptionFile))
		return err == nil
	}
	if isStore(folder) {
		return []*store{newStore(folder)}
	}
	var stores []*store
	entries, _ := os.ReadDir(folder) // a path that is not a folder has no stores
	for _, entry := range entries {
		if path := filepath.Join(folder, entry.Name()); isStore(path) {
			stores = append(stores, newStore(path))
		}
	}
	return stores
}

// Read returns all the results in a folder, of every version and edition. Those of one version are
// together, sorted by item if the items can be sorted. It calls note with anything that the user
// should know, such as that a file is damaged.
func Read(ctx context.Context, scope *parcel.Scope, folder string, note func(string)) ([]Result, error) {
	stores := storesIn(folder)
	if stores == nil {
		return nil, object.Errorf("OSError", "%s is a directory, and no sweep has stored anything in it", folder)
	}
	var all []Result
	versions := map[string]int{} // by function
	foreign := 0
	for _, s := range stores {
		results, err := s.readAll(ctx, scope)
		if err != nil {
			return nil, err
		}
		for _, path := range s.damaged {
			note(path + " is damaged, and its results are left out")
		}
		if len(results) == 0 {
			continue
		}
		versions[results[0].Function]++
		for _, r := range results {
			if r.Edition != edition.Current {
				foreign++
			}
		}
		all = append(all, results...)
	}
	for _, name := range slices.Sorted(maps.Keys(versions)) {
		if versions[name] > 1 {
			note(fmt.Sprintf(`there are results of %d versions of %s, which "version" tells apart`, versions[name], name))
		}
	}
	if foreign > 0 {
		note(fmt.Sprintf(`%s of the results came from a release of hypergame whose answers may differ: their "edition" is not %d`,
			job.Count(foreign), edition.Current))
	}
	return all, nil
}

// resultCost is roughly the memory that reading needs for each result, in bytes.
const resultCost = 1000

func (s *store) readAll(ctx context.Context, scope *parcel.Scope) ([]Result, error) {
	about, err := s.describe()
	if err != nil {
		return nil, err
	}
	// Two sweeps may have stored the same result, which counts once.
	distinct := map[string]*record{}
	err = s.scan(ctx, func(r *record) {
		if r.Failure == nil {
			r.Outputs = nil
			distinct[fmt.Sprint(r.Key, r.Files, string(r.Result))] = r
		}
	})
	if err != nil {
		return nil, err
	}
	if err := job.Reserve(ctx, len(distinct), resultCost); err != nil {
		return nil, err
	}
	scope, err = scope.Stored(ctx, about.Function)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.folder, err)
	}
	var results []Result
	meter := job.Start(ctx, "reading results", "results")
	for _, key := range slices.Sorted(maps.Keys(distinct)) {
		r := distinct[key]
		item, value, err := r.decode(ctx, scope)
		if err != nil {
			return nil, fmt.Errorf("%s: the result for the item %.80s: %w", s.folder, r.Item.Value, err)
		}
		results = append(results, Result{about.Name, filepath.Base(s.folder), r.edition, item, value, r.Files})
		if err := meter.Add(1); err != nil {
			return nil, err
		}
	}
	return sortedByItem(ctx, results), context.Cause(ctx)
}

// sortedByItem sorts results if their items are numbers, strings or tuples of those. Games are left
// unsorted, since comparing them would mean solving them.
func sortedByItem(ctx context.Context, results []Result) []Result {
	pairs := make(object.Tuple, len(results))
	for i, r := range results {
		if !isPlain(r.Item) {
			return results
		}
		pairs[i] = object.Tuple{r.Item, object.MakeInt(i)}
	}
	order, err := object.From(ctx).Sorted(pairs, object.None, false)
	if err != nil { // as for a number and a string
		return results
	}
	sorted := make([]Result, len(results))
	for i, pair := range order.Items {
		from := pair.(object.Tuple)[1].(object.Int)
		sorted[i] = results[from]
	}
	return sorted
}

func isPlain(item object.Value) bool {
	switch item := item.(type) {
	case object.Constant, object.Bool, object.Int, *object.BigInt, object.Float, object.String, object.Fraction:
		return true
	case object.Tuple:
		return !slices.ContainsFunc(item, func(part object.Value) bool { return !isPlain(part) })
	}
	return false
}

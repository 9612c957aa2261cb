package heaps

import "testing"

var officers = Rule{Takes: []Take{{1, LeaveOne | LeaveTwo}}} // 0.6, with no known period

func TestSearchKeepsToItsSteps(t *testing.T) {
	s := NewSequence(officers)
	const steps = 1_000_000
	if err := s.Search(t.Context(), steps); err != nil {
		t.Fatal(err)
	}
	if _, proved := s.Proved(); proved || s.sieve.steps < steps || s.sieve.steps > steps*1.01 {
		t.Errorf("proved = %v after %d steps", proved, s.sieve.steps)
	}
}

// A poor mask costs only time, so no test of values would notice one.
func TestSparseSpacesAreFound(t *testing.T) {
	for code, rule := range map[string]Rule{
		"0.16":  {Takes: []Take{{1, 1}, {2, 6}}},
		"0.104": {Takes: []Take{{1, 1}, {3, 4}}},
	} {
		const n = 20_000
		s := NewSequence(rule)
		if err := s.Extend(t.Context(), n); err != nil {
			t.Fatal(err)
		}
		if plain := int64(n * n / 4); s.sieve.steps > plain/5 {
			t.Errorf("%s took %d steps, where the plain mex takes %d", code, s.sieve.steps, plain)
		}
	}
}

func TestComputingStopsAtAPeriod(t *testing.T) {
	s := NewSequence(Rule{Takes: []Take{{1, 7}, {2, 7}}})
	if err := s.Extend(t.Context(), Max); err != nil || s.Len() > 300 {
		t.Errorf("computed %d values of Kayles: %v", s.Len(), err)
	}
}

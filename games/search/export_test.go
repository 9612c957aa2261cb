package search

// LimitTable keeps the table within so many bytes, however large the budget is.
func (s *Searcher) LimitTable(bytes int) { s.table.maxBytes = bytes }

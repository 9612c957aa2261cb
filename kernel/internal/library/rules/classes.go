package rules

import (
	"hypergame/internal/packed"
	"hypergame/kernel/internal/cell/arena"
	"hypergame/kernel/internal/cell/arena/ir"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// classCodes has the codes of the instances of a program's classes, as positions.
type classCodes struct {
	heads   []string   // by class: all that comes before the fields of a record, or ""
	members [][]string // by class: the code of each member of an enum, or "" if it has none
	all     []classCode
}

// A classCode is one of those, for decoding.
type classCode struct {
	prefix string
	record *ir.Class // whose fields follow, or nil
	member word.Word // otherwise
}

func newClassCodes(p *arena.Program) *classCodes {
	classes := p.Classes()
	codes := &classCodes{heads: make([]string, len(classes)), members: make([][]string, len(classes))}
	for _, c := range classes {
		switch c.RecordKind {
		case object.NamedTuple:
			codes.addRecord(c, packed.Alias)
		case object.Dataclass:
			codes.addRecord(c, packed.Record)
		case object.Enum:
			codes.addEnum(c)
		}
	}
	return codes
}

func (codes *classCodes) addRecord(c *ir.Class, tag byte) {
	head := append(packed.AppendHead(nil, tag, len(c.Label())), c.Label()...)
	head = packed.AppendHead(head, packed.Tuple, len(c.Fields))
	codes.heads[c.Index] = string(head)
	codes.all = append(codes.all, classCode{prefix: string(head), record: c})
}

func (codes *classCodes) addEnum(c *ir.Class) {
	_, members := c.Record()
	codes.members[c.Index] = make([]string, len(c.Members))
	for i, member := range c.Members {
		p, err := core.ToPosition(members[i])
		if err == nil && member.HasClass() && member.Length() == c.Index {
			codes.members[c.Index][i] = p.Code()
			codes.all = append(codes.all, classCode{prefix: p.Code(), member: member})
		}
	}
}

// find returns the one that starts a code, or nil.
func (codes *classCodes) find(code string) *classCode {
	for i := range codes.all {
		prefix := codes.all[i].prefix
		last := len(prefix) - 1
		if last < len(code) && code[last] == prefix[last] && code[:last] == prefix[:last] { // members differ at their ends
			return &codes.all[i]
		}
	}
	return nil
}

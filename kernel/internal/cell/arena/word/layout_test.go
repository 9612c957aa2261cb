package word

import "testing"

func TestOnlyDenseKeysHaveBitsOfTheirOwn(t *testing.T) {
	owners := map[[2]Word]Word{}
	check := func(key Word, dense bool) {
		hash := Hash(key)
		index, bit := FilterBit(hash)
		if (hash >= 0) != dense || (index < HashedFilter) != dense || index > HashedFilter {
			t.Fatalf("%#x has the hash %#x", key, hash)
		}
		if !dense {
			return
		}
		place := [2]Word{Word(index), bit}
		if other, taken := owners[place]; taken || DenseKey(int(hash>>56)) != key {
			t.Fatalf("%#x shares its bit with %#x", key, other)
		}
		owners[place] = key
	}
	for x := -70; x < 140; x++ {
		check(Int(x), 0 <= x && x < 64)
		check(Char(rune(x+70)), false)
		for y := -10; y < 20; y++ {
			point, _ := Point(Int(x), Int(y))
			check(point, 0 <= x && x < 8 && 0 <= y && y < 8)
		}
	}
}

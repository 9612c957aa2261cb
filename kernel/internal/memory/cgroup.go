package memory

import (
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"
)

// cgroupLimit returns the least memory limit of the process's control groups
// and their parents, of either version, or math.MaxInt64 if there is none.
func cgroupLimit(root fs.FS) int64 {
	least := int64(math.MaxInt64)
	for membership := range strings.Lines(read(root, "/proc/self/cgroup")) {
		fields := strings.SplitN(strings.TrimSpace(membership), ":", 3) // id:controllers:path
		if len(fields) < 3 {
			continue
		}
		kind := "cgroup2"
		files := []string{"memory.max", "memory.high"}
		if listsMemory(fields[1]) {
			kind = "cgroup"
			files = []string{"memory.limit_in_bytes"}
		} else if fields[1] != "" {
			continue
		}
		for _, dir := range directories(root, kind, fields[2]) {
			for _, file := range files {
				if limit := number(read(root, path.Join(dir, file))); limit > 0 {
					least = min(least, limit)
				}
			}
		}
	}
	return least
}

// directories returns the folders in which a control group and its parents are mounted. kind is the
// type of the file system, cgroup or cgroup2.
func directories(root fs.FS, kind, group string) []string {
	var dirs []string
	for mount := range strings.Lines(read(root, "/proc/self/mountinfo")) {
		before, after, _ := strings.Cut(mount, " - ")
		place, system := strings.Fields(before), strings.Fields(after)
		if len(place) < 5 || len(system) < 3 || system[0] != kind || kind == "cgroup" && !listsMemory(system[2]) {
			continue
		}
		// A container sees only its own part of the hierarchy.
		top, point := place[3], place[4]
		for dir := path.Join("/", strings.TrimPrefix(group, top)); dir != "/"; dir = path.Dir(dir) {
			dirs = append(dirs, path.Join(point, dir))
		}
		dirs = append(dirs, point)
	}
	return dirs
}

func listsMemory(list string) bool { return slices.Contains(strings.Split(list, ","), "memory") }

// read returns a file's text, or "" if there is no such file.
func read(root fs.FS, name string) string {
	data, _ := fs.ReadFile(root, strings.TrimPrefix(name, "/"))
	return strings.TrimSpace(string(data))
}

package memory

import (
	"math"
	"runtime"
	"testing"
	"testing/fstest"

	"hypergame/games/job"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]int64{
		"4GB": 4e9, "512MiB": 512 << 20, " 1.5 gb ": 15e8, "4G": 4 << 30, "2Gi": 2 << 30, "100000000": 1e8, "1TB": 1e12,
		"": 0, "GB": 0, "-4GB": 0, "4": 0, "4 GBs": 0, "1e9": 0, "99999999999TB": 0,
	} {
		if got, err := Parse(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("Parse(%q) = %d, %v, want %d", text, got, err, want)
		}
	}
}

func TestDefault(t *testing.T) {
	t.Setenv(Variable, "")
	share, err := Default()
	if err != nil || share < MinBudget || share >= available() {
		t.Errorf("got %d of %d, %v", share, available(), err)
	}
	t.Setenv(Variable, "1GB")
	if got, err := Default(); got != 1e9 || err != nil {
		t.Errorf("got %d, %v", got, err)
	}
	t.Setenv(Variable, "much")
	if got, err := Default(); got != share || err == nil {
		t.Errorf("got %d, %v", got, err)
	}
}

func TestCgroupLimit(t *testing.T) {
	for name, test := range map[string]struct {
		files map[string]string
		want  int64
	}{
		"none": {nil, math.MaxInt64},
		"version 2, limited by a parent": {map[string]string{
			"proc/self/cgroup":                     "0::/jobs/7/step\n",
			"proc/self/mountinfo":                  "30 24 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw\n",
			"sys/fs/cgroup/jobs/7/step/memory.max": "max\n",
			"sys/fs/cgroup/jobs/7/memory.max":      "2000\n",
			"sys/fs/cgroup/jobs/memory.max":        "9000\n",
			"sys/fs/cgroup/other/memory.max":       "1\n",
		}, 2000},
		"version 2, throttled in a namespace": {map[string]string{
			"proc/self/cgroup":          "0::/\n",
			"proc/self/mountinfo":       "30 24 0:26 / /sys/fs/cgroup rw - cgroup2 cgroup rw\n",
			"sys/fs/cgroup/memory.max":  "3000\n",
			"sys/fs/cgroup/memory.high": "2500\n",
		}, 2500},
		"version 1, in a container": {map[string]string{
			"proc/self/cgroup": "5:cpu:/docker/a\n4:memory:/docker/a/job\n0::/\n",
			"proc/self/mountinfo": "31 24 0:27 /docker/a /cg/cpu rw - cgroup cgroup rw,cpu\n" +
				"32 24 0:28 /docker/a /cg/memory rw - cgroup cgroup rw,memory\n",
			"cg/memory/memory.limit_in_bytes":     "9223372036854771712\n",
			"cg/memory/job/memory.limit_in_bytes": "4000\n",
		}, 4000},
	} {
		root := fstest.MapFS{}
		for path, text := range test.files {
			root[path] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := cgroupLimit(root); got != test.want {
			t.Errorf("%s: got %d, want %d", name, got, test.want)
		}
	}
}

func TestCheckIgnoresGarbage(t *testing.T) {
	const budget = 50 << 20
	block := make([]byte, 2*budget)
	if err := Check(budget); !job.OverBudget(err) {
		t.Errorf("with the block in use: got %v", err)
	}
	runtime.KeepAlive(block)
	if err := Check(budget); err != nil {
		t.Errorf("with the block dropped: got %v", err)
	}
}

func TestCedeReturnsWhatIsFree(t *testing.T) {
	const size = 256 << 20
	runtime.KeepAlive(make([]byte, size))
	runtime.GC()
	ReleaseForChild(size, size)
	if got := held(); got > size/4 {
		t.Errorf("the process still holds %d bytes", got)
	}
}

func TestJobLimit(t *testing.T) {
	for _, test := range []struct {
		env  map[string]string
		want int64
	}{
		{nil, math.MaxInt64},
		{map[string]string{"SLURM_MEM_PER_NODE": "2048", "SLURM_CPUS_ON_NODE": "4"}, 2 << 30},
		{map[string]string{"SLURM_MEM_PER_NODE": "0"}, math.MaxInt64}, // --mem=0 asks for the whole node
		{map[string]string{"SLURM_MEM_PER_CPU": "1024", "SLURM_CPUS_ON_NODE": "4"}, 4 << 30},
		{map[string]string{"SLURM_MEM_PER_CPU": "1024"}, 1 << 30},
		{map[string]string{"SLURM_MEM_PER_NODE": "2048", "MEM_LIMIT": "1000000000"}, 1e9},
		{map[string]string{"MEM_LIMIT": "plenty"}, math.MaxInt64},
	} {
		if got := jobLimit(func(name string) string { return test.env[name] }); got != test.want {
			t.Errorf("%v: got %d, want %d", test.env, got, test.want)
		}
	}
}

func TestProcessLimit(t *testing.T) {
	for limits, want := range map[string]int64{
		"": math.MaxInt64,
		"Max data size  unlimited  unlimited  bytes\nMax address space  unlimited  unlimited  bytes":    math.MaxInt64,
		"Max data size  unlimited  unlimited  bytes\nMax address space  8192000000  unlimited  bytes":   2048e6,
		"Max data size  3584000000  unlimited  bytes\nMax address space  9000000000  9000000000  bytes": 2048e6,
	} {
		root := fstest.MapFS{
			"proc/self/limits": {Data: []byte(limits)},
			"proc/self/status": {Data: []byte("VmPeak:\t 7 kB\nVmSize:\t 5000000 kB\nVmData:\t  500000 kB\n")},
		}
		if got := processLimit(root); got != want {
			t.Errorf("%q: got %d, want %d", limits, got, want)
		}
	}
}

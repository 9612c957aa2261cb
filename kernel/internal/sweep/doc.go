// Package sweep applies a cell's function to many items, in other processes: on the cores of this
// machine, or as a job array on a Slurm cluster.
//
// # The path of an item
//
// [Run] encodes the function once and each item by itself, as a [parcel.Parcel]. The digest of an
// item's parcel is its key. A pool starts workers, which are this same program running [Work]. It
// sends each the function, and then one item at a time, as JSON over a pipe. A worker answers with
// a record: the encoded result or the failure, what the call printed, and the digests of the files
// that it read. Run shows the output in the order of the items, and decodes the results.
//
// # Stored results
//
// With a folder, a store keeps the records in a subfolder named after the edition and the digest of
// the function. A later run computes only the items that have no record there, or whose files have
// changed. Every file is renamed into place and never changes, so several processes can share a
// store without locks. [Read] returns all the results in a folder. docs/sweeps.md specifies its
// layout.
//
// # Clusters
//
// For Slurm, the missing items are written to the store as a job, and dealt out to its tasks. A
// task is a pool like any other, and writes to the same store. So the folder is all that the
// notebook shares with the cluster: it watches for new records there, and asks Slurm only whether
// the tasks are still live. A run that finds a live job for its items waits for that and does not
// submit them again. [RunStages] chains such jobs.
//
// # Purity
//
// Storing a result by its key is right only if the result follows from the function and the item.
// So a worker requires a seed for random numbers, and checks after each call that the function has
// changed nothing outside itself but memos. Breaking that rule is a fatal failure: it may have
// spoilt other results, so it fails the whole sweep.
package sweep

// Package job spreads work over a fixed set of workers.
//
// A [Pool] runs three kinds of work, and an idle worker looks for them in this
// order:
//
//   - that of a [Source], such as the systems of a frame;
//   - the parts of parallel loops: [For], [Reduce], [Sort] and [Group];
//   - jobs, which [Pool.Schedule] queues.
//
// The loops give the same result at any worker count, and ecsgen's analyzer
// checks their callbacks, so any system may call them. The schedule does not
// order a job, so jobs are for exclusive systems and for code outside systems.
//
// Every loop passes a context value to its callback. A callback that gets what
// it needs from there captures no variable, and a loop with such a callback
// allocates only the first time it runs.
package job

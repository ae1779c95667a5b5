// threads.wgsl: numbers the threads of a one-dimensional job whose workgroups are folded into x and
// y, since 65,535 groups of 256 fall short of 2^24.

// Tint takes the whole struct for non-uniform. Where the workgroup's number decides whether a
// barrier is reached, take the built-ins as separate parameters instead.
struct Thread {
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
    @builtin(local_invocation_index) local: u32,
}

fn group_index(thread: Thread) -> u32 {
    return thread.group.y * thread.groups.x + thread.group.x;
}

fn thread_index(thread: Thread, group_size: u32) -> u32 {
    return group_index(thread) * group_size + thread.local;
}

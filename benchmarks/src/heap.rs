//! How much memory is allocated. The allocator is asked, since counting each allocation would slow every workload.

/// The bytes that are allocated now, where the allocator can tell.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn in_use() -> Option<usize> {
    // SAFETY: it takes no arguments, and only reads the allocator's own counts.
    let heap = unsafe { libc::mallinfo2() };
    Some(heap.uordblks + heap.hblkhd)
}

/// The bytes that are allocated now, where the allocator can tell.
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn in_use() -> Option<usize> {
    None
}

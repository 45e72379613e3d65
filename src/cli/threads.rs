//! The `--threads` option.

use clap::Args;

use crate::output::Failure;

#[derive(Args)]
pub struct Threads {
    /// How many threads to use; by default one for each core
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn count(&self) -> Option<usize> {
        self.threads.map(usize::from)
    }

    pub fn start(&self) -> Result<(), Failure> {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(self.count().unwrap_or(0)).stack_size(32 << 20);
        pool.build_global().map_err(|why| Failure::Other(format!("cannot start the threads: {why}")))
    }
}

//! The `microrogue` executable.

fn main() -> std::process::ExitCode {
    microrogue::run()
}

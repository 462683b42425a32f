//! The `houserule` command.

fn main() -> std::process::ExitCode {
    houserule::main()
}

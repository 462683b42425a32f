//! Does the job of `wasm-bindgen --target web`. That program must match the version of the `wasm-bindgen` crate
//! exactly; this one does, since both come from `Cargo.lock`.

use std::error::Error;

#[allow(clippy::disallowed_methods)]
fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    let [wasm, folder] = &args[..] else {
        return Err("usage: houserule-bindgen FILE.wasm FOLDER".into());
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(wasm)
        .out_name("houserule")
        .web(true)?
        .omit_default_module_path(true)
        .remove_name_section(true)
        .typescript(true)
        .generate(folder)?;
    Ok(())
}

//! `bindings MODULE FOLDER` does what `wasm-bindgen --target web` does. That tool takes minutes more to build, for
//! the sake of a test runner with an HTTPS client.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: bindings MODULE FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.generate(folder)?)
}

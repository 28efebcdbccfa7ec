//! Runs each load of `loads.json` on `wlk`, on Lua and on the reference.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use serde::Deserialize;

use crate::measure::{Run, fastest};
use crate::{Result, WLK, root};

const RUNS: usize = 5;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Load {
    name: String,
    size: u32,
    reference_size: u32,
    /// What one more of size multiplies the work by, when the work isn't in proportion to the size.
    growth: Option<f64>,
}

pub fn compare(is_wanted: impl Fn(&str) -> bool) -> Result<()> {
    let mut loads: Vec<Load> = serde_json::from_str(include_str!("loads.json"))?;
    loads.retain(|load| is_wanted(&load.name));
    if loads.is_empty() {
        return Ok(());
    }
    let reference =
        env::var_os("WOLLOK_REFERENCE").map_or_else(|| root().join("../shared/reference/reference"), PathBuf::from);
    println!(
        "| Load | wlk | Lua | wlk / Lua | wlk memory | Lua memory | Reference / wlk |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    let mut product = 1.0;
    for load in &loads {
        let (wlk, lua) = (load.on_wollok(WLK.as_ref(), load.size, RUNS)?, load.on_lua()?);
        load.agree(&wlk, &lua)?;
        let slowdown = if reference.is_file() {
            format!("{:.0}×", load.on_reference(reference.as_ref())? / wlk.seconds)
        } else {
            "–".into()
        };
        let ratio = wlk.seconds / lua.seconds;
        product *= ratio;
        println!(
            "| {} | {:.3} s | {:.3} s | {ratio:.2}× | {:.1} MB | {:.1} MB | {slowdown} |",
            load.name, wlk.seconds, lua.seconds, wlk.megabytes, lua.megabytes
        );
    }
    println!("| geometric mean | | | {:.2}× | | | |\n", f64::powf(product, 1.0 / loads.len() as f64));
    Ok(())
}

impl Load {
    fn file(&self, extension: &str) -> PathBuf {
        root().join("examples/benchmarks").join(&self.name).with_extension(extension)
    }

    fn on_lua(&self) -> Result<Run> {
        let lua = env::var_os("LUA").unwrap_or_else(|| "lua5.4".into());
        fastest(RUNS, Command::new(lua).arg(self.file("lua")).arg(self.size.to_string()), "")
    }

    fn on_wollok(&self, tool: &OsStr, size: u32, runs: usize) -> Result<Run> {
        self.run_program(tool, &format!("console.println({}.run({size}))", self.name), runs)
    }

    fn run_program(&self, tool: &OsStr, body: &str, runs: usize) -> Result<Run> {
        let project = tempfile::tempdir()?;
        fs::copy(self.file("wlk"), project.path().join("load.wlk"))?;
        fs::write(project.path().join("main.wpgm"), format!("import load.*\nprogram measured {{ {body} }}"))?;
        fastest(
            runs,
            Command::new(tool).args(["run", "main.measured", "--skipValidations", "-p"]).arg(project.path()),
            "",
        )
    }

    /// The seconds that the reference would take at full size, going by a small size less its start-up.
    fn on_reference(&self, reference: &OsStr) -> Result<f64> {
        let small = self.on_wollok(reference, self.reference_size, 2)?;
        self.agree(&self.on_wollok(WLK.as_ref(), self.reference_size, 1)?, &small)?;
        let start_up = self.run_program(reference, "console.println(0)", 2)?;
        let (full, part) = (f64::from(self.size), f64::from(self.reference_size));
        Ok((small.seconds - start_up.seconds) * self.growth.map_or(full / part, |growth| growth.powf(full - part)))
    }

    fn agree(&self, ours: &Run, theirs: &Run) -> Result<()> {
        let [ours, theirs] = [ours, theirs].map(|run| run.output.trim());
        if ours.parse::<f64>()? == theirs.parse::<f64>()? {
            Ok(())
        } else {
            Err(format!("{}: wlk answers {ours}, not {theirs}", self.name).into())
        }
    }
}

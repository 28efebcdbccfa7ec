//! Runs each load of `loads.json` on `wlk`, on Lua, on LuaJIT's interpreter and on the reference.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use serde::Deserialize;

use crate::measure::{Run, fastest, median};
use crate::{Result, WLK, root};

const ROUNDS: usize = 15;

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
    println!("| Load | wlk | Lua | wlk / Lua | LuaJIT | wlk / LuaJIT | wlk memory | Lua memory | Reference / wlk |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    let mut products = [1.0; 2];
    for load in &loads {
        // They take turns, and are compared within each round, so that a slow spell of the machine falls on all three.
        let rounds = (0..ROUNDS).map(|_| load.round()).collect::<Result<Vec<_>>>()?;
        let [to_lua, to_luajit] = [1, 2].map(|peer| median(rounds.iter().map(|it| it[0].seconds / it[peer].seconds)));
        let [wlk, lua, luajit] = [0, 1, 2]
            .map(|tool| Run { seconds: median(rounds.iter().map(|it| it[tool].seconds)), ..rounds[0][tool].clone() });
        load.agree(&wlk, &lua)?;
        load.agree(&wlk, &luajit)?;
        let slowdown = if reference.is_file() {
            format!("{:.0},000×", load.on_reference(reference.as_ref())? / wlk.seconds / 1e3)
        } else {
            "–".into()
        };
        products = [products[0] * to_lua, products[1] * to_luajit];
        println!(
            "| {} | {:.3} s | {:.3} s | {to_lua:.2}× | {:.3} s | {to_luajit:.2}× | {:.1} MB | {:.1} MB | {slowdown} |",
            load.name, wlk.seconds, lua.seconds, luajit.seconds, wlk.megabytes, lua.megabytes
        );
    }
    let [to_lua, to_luajit] = products.map(|product: f64| product.powf(1.0 / loads.len() as f64));
    println!("| geometric mean | | | {to_lua:.2}× | | {to_luajit:.2}× | | | |\n");
    Ok(())
}

fn file(name: &str, extension: &str) -> PathBuf {
    root().join("examples/benchmarks").join(name).with_extension(extension)
}

/// Runs a program that imports one of this folder's files.
pub fn run_program(tool: &OsStr, name: &str, body: &str, runs: usize) -> Result<Run> {
    let project = tempfile::tempdir()?;
    fs::copy(file(name, "wlk"), project.path().join("load.wlk"))?;
    fs::write(project.path().join("main.wpgm"), format!("import load.*\nprogram measured {{ {body} }}"))?;
    fastest(runs, Command::new(tool).args(["run", "main.measured", "--skipValidations", "-p"]).arg(project.path()), "")
}

impl Load {
    fn round(&self) -> Result<[Run; 3]> {
        let wlk = self.on_wollok(WLK.as_ref(), self.size, 1)?;
        Ok([wlk, self.on_lua("LUA", "lua5.4", &[])?, self.on_lua("LUAJIT", "luajit", &["-joff"])?])
    }

    /// Runs the program that a variable names, or else the usual one.
    fn on_lua(&self, variable: &str, usual: &str, options: &[&str]) -> Result<Run> {
        let lua = env::var_os(variable).unwrap_or_else(|| usual.into());
        fastest(1, Command::new(lua).args(options).arg(file(&self.name, "lua")).arg(self.size.to_string()), "")
    }

    fn on_wollok(&self, tool: &OsStr, size: u32, runs: usize) -> Result<Run> {
        run_program(tool, &self.name, &format!("console.println({}.run({size}))", self.name), runs)
    }

    /// The seconds that the reference would take at full size, going by a small size less its start-up.
    fn on_reference(&self, reference: &OsStr) -> Result<f64> {
        let small = self.on_wollok(reference, self.reference_size, 2)?;
        self.agree(&self.on_wollok(WLK.as_ref(), self.reference_size, 1)?, &small)?;
        let start_up = run_program(reference, &self.name, "console.println(0)", 2)?;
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

//! Makes clap speak the user's language: its help, its headings and its complaints.

use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgMatches, Command, CommandFactory, ValueEnum};

use super::arguments::{Arguments, LanguageName};
use super::unsupported;
use crate::diagnostic::{Language, Words, words};
use crate::report::{COLUMNS, Ink, Style};

/// A text for clap in English and in Spanish, which [`command`] takes apart.
macro_rules! both {
    ($english:literal, $spanish:literal) => {
        concat!($english, "¦", $spanish)
    };
}
pub(super) use both;

/// Reads a command line. Only help and complaints need the texts, so these are translated only then.
pub fn matches(words: &[OsString], language: Language) -> Result<ArgMatches, clap::Error> {
    untranslated().try_get_matches_from(words).or_else(|_| command(language).try_get_matches_from(words))
}

fn untranslated() -> Command {
    Arguments::command().args_override_self(true)
}

/// The whole command line, described in one language.
pub fn command(language: Language) -> Command {
    translate(untranslated(), language)
        .subcommand_help_heading(language.pick("Commands", "Comandos"))
        .subcommand_value_name(language.pick("COMMAND", "COMANDO"))
        .max_term_width(COLUMNS)
}

fn translate(command: Command, language: Language) -> Command {
    let about = command.get_about().map(|about| half(&about.to_string(), language));
    command
        .about(about.unwrap_or_default())
        .help_template("{about}\n\n{usage-heading} {usage}\n\n{all-args}")
        .mut_args(|argument| translate_argument(argument, language))
        .mut_subcommands(|command| translate(command, language))
}

fn translate_argument(mut argument: Arg, language: Language) -> Arg {
    let heading = match (argument.is_positional(), argument.is_global_set()) {
        (true, _) => language.pick("Arguments", "Argumentos"),
        (_, true) => language.pick("Options of every command", "Opciones de todos los comandos"),
        _ => language.pick("Options", "Opciones"),
    };
    if argument.get_action().takes_values() {
        let name = argument.get_value_names().and_then(|names| names.first()).map(|name| half(name, language));
        // clap would add these in English, so each help tells them itself.
        argument = argument.value_name(name.unwrap_or_default()).hide_default_value(true).hide_possible_values(true);
    }
    let help = argument.get_help().map(|help| half(&help.to_string(), language));
    argument.help(help.unwrap_or_default()).help_heading(heading)
}

fn half(text: &str, language: Language) -> String {
    text.split_once('¦').map_or(text, |(english, spanish)| language.pick(english, spanish)).to_owned()
}

/// The language that `--lang` asks for. It is needed before the command line is parsed, to complain about it.
pub fn asked_language(words: &[OsString]) -> Option<Language> {
    let words: Vec<&str> = words.iter().map(|word| word.to_str().unwrap_or_default()).collect();
    let named = words.iter().enumerate().take_while(|(_, word)| **word != "--").filter_map(|(index, &word)| {
        if word == "--lang" { words.get(index + 1).copied() } else { word.strip_prefix("--lang=") }
    });
    LanguageName::from_str(named.last()?, false).ok().map(Language::from)
}

/// The help or the version that clap hands over as an error.
pub fn answer(error: &clap::Error, style: Style) -> String {
    let text = if style.color { error.render().ansi().to_string() } else { error.render().to_string() };
    // These two words are fixed in clap.
    style.language.pick(text.clone(), text.replacen("Usage:", "Uso:", 1).replacen("[OPTIONS]", "[OPCIONES]", 1))
}

/// What is wrong with a command line, and where to look for the right way.
pub fn complaint(error: &clap::Error, words: &[OsString], style: Style) -> String {
    let command = command(style.language);
    let name = words.iter().skip(1).find_map(|word| command.find_subcommand(word)).map(Command::get_name);
    let unknown = detail(error, ContextKind::InvalidSubcommand);
    if let Some(reason) =
        unsupported::reason(if unknown.is_empty() { name.unwrap_or_default() } else { &unknown }, words)
    {
        return format!("{}: {}\n", style.paint(Ink::Bad, "error"), style.say(&reason));
    }
    let help = name.filter(|&name| name != "help").map_or_else(|| "wlk".to_owned(), |name| format!("wlk {name}"));
    let advice = suggestion(error)
        .unwrap_or_else(|| words!("`{help} --help` lists what it takes.", "`{help} --help` lista lo que acepta."));
    format!("{}: {}\n{}\n", style.paint(Ink::Bad, "error"), style.say(&fault(error)), style.say(&advice))
}

fn detail(error: &clap::Error, kind: ContextKind) -> String {
    error.get(kind).map(ToString::to_string).unwrap_or_default()
}

fn fault(error: &clap::Error) -> Words {
    let (argument, value) = (detail(error, ContextKind::InvalidArg), detail(error, ContextKind::InvalidValue));
    let (choices, other) = (detail(error, ContextKind::ValidValue), detail(error, ContextKind::PriorArg));
    match error.kind() {
        ErrorKind::InvalidSubcommand => {
            let name = detail(error, ContextKind::InvalidSubcommand);
            words!("there is no command `{name}`", "no existe el comando `{name}`")
        }
        ErrorKind::UnknownArgument if argument.starts_with('-') => {
            words!("there is no option `{argument}` here", "acá no existe la opción `{argument}`")
        }
        ErrorKind::UnknownArgument => {
            words!("`{argument}` is one argument too many", "sobra el argumento `{argument}`")
        }
        ErrorKind::InvalidValue if value.is_empty() => {
            words!("`{argument}` needs a value", "a `{argument}` le falta su valor")
        }
        ErrorKind::InvalidValue => words!(
            "`{argument}` can't be `{value}`; it takes: {choices}",
            "`{argument}` no puede ser `{value}`; acepta: {choices}"
        ),
        ErrorKind::ValueValidation => words!(
            "`{value}` is not a number that `{argument}` takes",
            "`{value}` no es un número que sirva para `{argument}`"
        ),
        ErrorKind::TooManyValues => words!("`{argument}` takes no value", "`{argument}` no lleva ningún valor"),
        ErrorKind::MissingRequiredArgument => words!("missing: {argument}", "falta: {argument}"),
        ErrorKind::ArgumentConflict => {
            words!("`{argument}` can't go with `{other}`", "`{argument}` no se puede usar junto con `{other}`")
        }
        _ => words!("the command line can't be understood", "no se entiende la línea de comandos"),
    }
}

fn suggestion(error: &clap::Error) -> Option<Words> {
    let unknown = detail(error, ContextKind::InvalidSubcommand);
    let kinds = [ContextKind::SuggestedSubcommand, ContextKind::SuggestedArg];
    let meant = match unknown.rsplit_once('.') {
        Some((_, "wlk" | "wpgm")) => format!("wlk run {unknown}"),
        Some((_, "wtest")) => format!("wlk test {unknown}"),
        _ => kinds.iter().find_map(|&kind| error.get(kind))?.to_string().rsplit(", ").next()?.to_owned(),
    };
    Some(words!("Did you mean `{meant}`?", "¿Quisiste decir `{meant}`?"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(command: &Command) -> Vec<String> {
        let helps = command.get_arguments().map(Arg::get_help).chain([command.get_about()]);
        let own = helps.map(|help| help.map(ToString::to_string).unwrap_or_default());
        own.chain(command.get_subcommands().flat_map(texts)).collect()
    }

    #[test]
    fn every_command_and_flag_is_described_in_both_languages() {
        let [english, spanish] = [Language::English, Language::Spanish].map(command);
        spanish.clone().debug_assert();
        for (english, spanish) in texts(&english).iter().zip(texts(&spanish)) {
            assert!(!english.is_empty() && !spanish.is_empty() && *english != spanish, "{english} / {spanish}");
        }
    }
}

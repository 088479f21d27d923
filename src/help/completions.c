/* Completion scripts, written from the table of options. */
#include "help/help.h"

#include "wythoff/names.h"

static void add_choices(Text *text, const Option *option) {
    help_add_words(text, (OptionId)(option - OPTIONS), " ");
}

static void add_shape_names(Text *text) {
    Strings names = {0}, expressions = {0};
    text->failed |= !names_list(&names, &expressions);
    for (size_t i = 0; i < strings_count(&names); i++)
        text_format(text, "%s%s", i ? " " : "", strings_get(&names, i));
    strings_free(&names);
    strings_free(&expressions);
}

/* Without the characters that the shells' option syntaxes reserve. */
static void add_help(Text *text, const Option *option) {
    for (const char *c = option->help; *c; c++)
        text_append(text, c, !strchr("'[]:", *c));
}

static void write_bash(Text *text) {
    text_add(
        text,
        "_ndview() {\n    local words\n"
        "    # Bash splits --style=te into three words.\n"
        "    if [[ $3 == = ]]; then set -- \"$1\" \"$2\" \"${COMP_WORDS[COMP_CWORD - 2]}\"; fi\n"
        "    if [[ $2 == = ]]; then set -- \"$1\" '' \"$3\"; fi\n"
        "    case $3 in\n    -o) return ;;\n");
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (option->kind == KIND_FLAG)
            continue;
        text_format(text, "    --%s) words='", option->name);
        add_choices(text, option);
        text_add(text, "' ;;\n");
    }
    text_add(text, "    *)\n        if [[ $2 == -* ]]; then words='");
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        text_format(text, "--%s ", option->name);
    text_add(text,
             "'\n        else\n            compopt -o filenames 2>/dev/null\n"
             "            mapfile -t COMPREPLY < <(compgen -f -- \"$2\")\n            words='");
    add_shape_names(text);
    text_add(
        text,
        "'\n        fi ;;\n    esac\n"
        "    mapfile -t -O \"${#COMPREPLY[@]}\" COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n"
        "}\ncomplete -o default -F _ndview ndview\n");
}

static void write_zsh(Text *text) {
    text_add(text, "#compdef ndview\n_arguments -S '-o[write a file]:file:_files' \\\n");
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        text_format(text, "  '*--%s%s[", option->name, option->kind == KIND_FLAG ? "" : "=");
        add_help(text, option);
        text_add(text, "]");
        if (option->kind != KIND_FLAG && help_has_words((OptionId)(option - OPTIONS))) {
            text_format(text, ":%s:(", option->name);
            add_choices(text, option);
            text_add(text, ")");
        } else if (option->kind != KIND_FLAG) {
            text_format(text, ":%s:%s", option->name, option->traits & NAMES_FILE ? "_files" : " ");
        }
        text_add(text, "' \\\n");
    }
    text_add(text, "  '1:shape:{_files; compadd ");
    add_shape_names(text);
    text_add(text, "}'\n");
}

static void write_fish(Text *text) {
    text_add(text, "complete -c ndview -s o -r -d 'write a file'\ncomplete -c ndview -a '");
    add_shape_names(text);
    text_add(text, "'\n");
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        text_format(text, "complete -c ndview -l %s -d '", option->name);
        add_help(text, option);
        text_add(text, option->kind == KIND_FLAG     ? "'"
                       : option->traits & NAMES_FILE ? "' -r"
                                                     : "' -x");
        if (help_has_words((OptionId)(option - OPTIONS))) {
            text_add(text, " -a '");
            add_choices(text, option);
            text_add(text, "'");
        }
        text_add(text, "\n");
    }
}

void help_write_completions(Text *text, Shell shell) {
    if (shell == SHELL_BASH)
        write_bash(text);
    else if (shell == SHELL_ZSH)
        write_zsh(text);
    else
        write_fish(text);
}

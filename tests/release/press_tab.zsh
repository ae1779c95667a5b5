# Usage: press_tab.zsh FUNCTIONS LINE. Prints what zsh offers after LINE.
# zsh completes only on a terminal, so this types into another zsh, whose compadd keeps a list.
export FUNCTIONS=$1 OFFERS=$HOME/offers
cat >$HOME/.zshrc <<'END'
fpath=($FUNCTIONS $fpath)
autoload -U compinit _orrery && compinit -u -D
compadd() {
    local -a matches
    ((${@[(I)-[ODA]]})) || { builtin compadd -O matches "$@"; print -rl -- $matches >>$OFFERS }
    builtin compadd "$@"
}
finish() { zle complete-word; exit }
zle -N finish
bindkey '^I' finish
PS1=ready
END
: >$OFFERS
zmodload zsh/zpty
zpty inner zsh -d -i
zpty -r inner screen '*ready*'
zpty -w -n inner "$2"$'\t'
zpty -r inner >/dev/null
cat $OFFERS

// Its regexp is quick on these names, but exponential on a long word with a stray mark at its end.
const isName = (text) => /^(\w+\s?)+$/.test(text);

console.log(["north gate", "platform 9"].every(isName));

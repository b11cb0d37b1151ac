// Usage: node --regexp-interpret-all trace-calls.cjs FILE
//
// Has V8 trace the calls in the file, one on each line: /FLAGS SOURCE SUBJECT. The last two are
// percent-encoded.
// @ts-check
'use strict';
const { readFileSync } = require('fs');
const { setFlagsFromString } = require('v8');
const vm = require('vm');

// optscope has counted the steps beforehand, except for a pattern that it cannot run.
const TIMEOUT_MS = 5000;

/** @param {boolean} on */
function trace(on) {
  const no = on ? '' : 'no-';
  setFlagsFromString(`--${no}trace-regexp-bytecodes --${no}print-regexp-bytecode`);
}

const matching = new vm.Script('trace(true); subject.replace(regexp, ""); trace(false);');
for (const line of readFileSync(process.argv[2], 'utf8').split('\n').filter(Boolean)) {
  const [flags, source, subject] = line.slice(1).split(' ').map(decodeURIComponent);
  try {
    matching.runInNewContext({ trace, subject, regexp: new RegExp(source, flags) }, { timeout: TIMEOUT_MS });
  } catch (error) {
    trace(false);
    if (!(error instanceof SyntaxError)) continue;
    console.error(error.message);
    process.exitCode = 1;
  }
}

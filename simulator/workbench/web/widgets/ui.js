// Preact, with htm's templates in place of a build step. Whatever goes into a template stays text.

import { useState } from "../vendor/hooks.js";
import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export { useEffect, useLayoutEffect, useRef, useState } from "../vendor/hooks.js";
export { Component, render } from "../vendor/preact.js";
export const html = htm.bind(h);

// Preact's own starts again at each top-level render, and so would repeat an id.
let idsGiven = 0;
export const useId = () => useState(() => `id-${idsGiven++}`)[0];

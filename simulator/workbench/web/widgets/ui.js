// Preact, with htm's templates in place of a build step. Whatever goes into a template stays text.

import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export { useEffect, useId, useLayoutEffect, useRef, useState } from "../vendor/hooks.js";
export { Component, render } from "../vendor/preact.js";
export const html = htm.bind(h);

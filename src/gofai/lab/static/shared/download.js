// Download, beside a picture. The file is the figure that a command draws with -o.

import { workers } from "./api.js";
import { button, iconButton } from "./controls.js";
import { download, h, s, set } from "./dom.js";
import { Task } from "./task.js";

const FORMATS = workers ? ["svg"] : ["svg", "png", "pdf"]; // The others need Typst.
const STYLES = "fill stroke stroke-width stroke-dasharray opacity font-size font-family".split(" ");

/** One task serves every picture. Its error stays until the next click. */
export const downloading = new Task();
addEventListener("click", () => downloading.busy || downloading.cancel());

/** Offer a file that Python has sent in Base64. @param {string} name @param {string} encoded */
function saveBase64(name, encoded) {
  const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
  download(name, bytes, "application/octet-stream");
}

/**
 * Make a download button with a menu of formats. An exported site saves SVG at once.
 * @param {string} name of the picture
 * @param {string} operation
 * @param {() => object | null | undefined} query returns nothing while there is nothing to draw
 * @param {() => string} [fileName] without its extension
 */
export function downloadButton(name, operation, query, fileName = () => name) {
  /** @param {string} format */
  const save = async (format) => {
    const [asked, file] = [query(), `${fileName()}.${format}`];
    if (menu.contains(document.activeElement)) opener.focus();
    open(false);
    const encoded = asked && (await downloading.run(operation, { ...asked, format }));
    if (encoded) saveBase64(file, encoded);
  };
  /** @param {boolean} isOpen */
  const open = (isOpen) => {
    menu.hidden = !isOpen;
    if (!workers) opener.ariaExpanded = String(isOpen);
  };
  const opener = iconButton("download", `Download the ${name.replaceAll("-", " ")}`, () =>
    workers ? save("svg") : open(Boolean(menu.hidden)),
  );
  const choices = FORMATS.map((format) => button(format.toUpperCase(), () => save(format)));
  const menu = h("div", { class: "formats", hidden: true }, choices);
  const element = h("div", { class: "download" }, opener, menu);
  element.addEventListener("keydown", ({ key }) => key === "Escape" && open(false));
  for (const kind of ["click", "focusin"]) {
    addEventListener(kind, (event) => event.composedPath().includes(element) || open(false));
  }
  return { element, opener };
}

/**
 * Make a button for a chart that no command draws. It saves the chart as shown, with its legend.
 * @param {string} name
 * @param {{svg: SVGSVGElement, key: HTMLElement}} chart
 */
export function chartButton(name, { svg, key }) {
  return iconButton("download", `Download the chart of ${name}`, () => {
    const copy = /** @type {SVGSVGElement} */ (svg.cloneNode(true));
    const [shown, copied] = [svg, copy].map((root) => root.querySelectorAll("*"));
    for (const [i, element] of copied.entries()) {
      const style = getComputedStyle(shown[i]);
      element.removeAttribute("style");
      for (const name of STYLES) element.setAttribute(name, style.getPropertyValue(name));
    }
    const [{ width, height, x }, font] = [svg.getBoundingClientRect(), "12px sans-serif"];
    for (const swatch of key.querySelectorAll(".swatch")) {
      const place = { x: swatch.getBoundingClientRect().x - x, y: height + 16, style: { font } };
      const fill = getComputedStyle(swatch).backgroundColor;
      copy.append(s("text", { ...place, fill }, `■ ${swatch.parentElement?.textContent}`));
    }
    const paper = getComputedStyle(svg).getPropertyValue("--surface");
    copy.prepend(s("rect", { width: "100%", height: "100%", fill: paper }));
    set(copy, { width, height: height + 24 });
    download(`${name}.svg`, new XMLSerializer().serializeToString(copy), "image/svg+xml");
  });
}

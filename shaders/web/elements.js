// Finding and making the page's elements. Text is always put in as text, never as HTML.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} Kind
 * @returns {T}
 */
export function element(id, Kind) {
  const found = document.getElementById(id);
  if (found instanceof Kind) return found;
  throw new Error(`the page has no ${id}`);
}

/**
 * @param {string} name a tag, perhaps with classes, such as "p.note"
 * @param {(Node | string)[]} children
 */
export function make(name, ...children) {
  const [tag, ...classes] = name.split("."), made = document.createElement(tag);
  made.className = classes.join(" ");
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {string} name of the file
 * @param {Blob} contents
 */
export function downloadLink(label, name, contents) {
  const link = make("a.button.quiet", label);
  return Object.assign(link, { href: URL.createObjectURL(contents), download: name });
}

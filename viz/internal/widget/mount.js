// @ts-check

/**
 * Upgrades each copy of a widget that is still static.
 * @param {string} name the class of the widget's root, which its data determines
 * @param {string} packed JSON, gzipped, in base64
 * @param {(root: HTMLElement, data: any) => void} upgrade
 */
async function mount(name, packed, upgrade) {
  // Some front ends run a script away from its element; others hide the element from a search.
  const roots = [document.currentScript?.parentElement, ...document.getElementsByClassName(name)];
  const bytes = Uint8Array.from(atob(packed), (c) => c.charCodeAt(0));
  const data = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  for (const root of roots) {
    if (root instanceof HTMLElement && root.classList.contains(name) && !root.dataset.live) {
      root.dataset.live = "true";
      // JupyterLab takes Enter and the arrow keys unless the focused element itself says otherwise.
      root.addEventListener("focusin", ({ target }) => /** @type {Element} */ (target).setAttribute("data-lm-suppress-shortcuts", "true"));
      upgrade(root, data);
    }
  }
}

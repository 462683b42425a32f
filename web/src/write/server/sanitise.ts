// Descriptions may be a stranger's. Of the HTML that is made from them, only text and a few bare tags reach the page.

const KEPT = new Set(["p", "br", "pre", "code", "strong", "em", "ul", "ol", "li"]);

export function sanitise(html: string): string {
  // Nothing in a template loads or runs.
  const template = document.createElement("template");
  template.innerHTML = html;
  const clean = document.createElement("div");
  clean.append(...copiesOf(template.content));
  return clean.innerHTML;
}

function copiesOf(parent: Node): (Node | string)[] {
  return [...parent.childNodes].flatMap((node) => {
    if (node instanceof Text) return [node.data];
    if (!(node instanceof Element && KEPT.has(node.localName))) return copiesOf(node);
    const copy = document.createElement(node.localName);
    copy.append(...copiesOf(node));
    return [copy];
  });
}

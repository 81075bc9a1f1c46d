// Writing a formula's tree as text takes QuickJS nearly as long as building it, and most tags recur from formula to formula.
// So KaTeX writes each distinct tag once, and markup puts them together. It returns what node.toMarkup() would.
const knownTags = new Map();

function markup(node) {
  const { children, style, attributes, text } = node;
  if (!children && text === undefined) return node.toMarkup();
  let key = `${node.constructor.name} ${node.type} ${node.italic} ${node.classes?.join(" ")}\0${text}`;
  if (style) for (const name in style) key += `\0${name}:${style[name]}`;
  if (attributes) for (const name in attributes) key += `\0${name}=${attributes[name]}`;
  const tags = knownTags.get(key) ?? learnTags(key, node);
  let written = tags.opening;
  if (children) for (let i = 0; i < children.length; i++) written += markup(children[i]);
  return written + tags.closing;
}

function learnTags(key, node) {
  const childless = Object.create(node, { children: { value: [] } }).toMarkup();
  const split = node.children ? childless.lastIndexOf("</") : childless.length;
  const tags = { opening: childless.slice(0, split), closing: childless.slice(split) };
  if (knownTags.size > 5000) knownTags.clear();
  if (key.length < 1000) knownTags.set(key, tags);
  return tags;
}

// A control for each of a material's properties or constants.

const pendingValues = new Map();

const sendValues = coalesced(async () => {
  for (const [key, request] of pendingValues) {
    pendingValues.delete(key);
    const answer = await (await ask("/set", request)).json();
    // Rebuilding the controls would end a drag, so a change of numbers only redraws.
    if (Array.isArray(request.value)) redraw();
    else accept(answer);
  }
});

function buildControls() {
  const sections = state.scene.materials.map((material, number) => {
    const rows = material.controls.map((control) => controlRow(number, control));
    const body = rows.length ? rows : [element("span", { className: "quiet" }, "Nothing to set")];
    return element("section", {}, element("h2", {}, material.name), ...body);
  });
  $("#materials").replaceChildren(...sections);
}

function controlRow(material, control) {
  const row = element("div", { className: control.changed ? "row changed" : "row" });
  const set = (value) => {
    row.classList.toggle("changed", value !== null);
    pendingValues.set(`${material} ${control.name}`, { material, name: control.name, value });
    sendValues();
  };
  const title = `${control.label} (${control.name}). Once it is changed, a click puts it back.`;
  const label = control.name.endsWith("_ST") ? "tiling, offset" : control.label;
  const name = element("button", { className: "name", title, onclick: () => set(null) }, label);
  const fields = (FIELDS[control.kind] ?? numberFields)(control, set, material, row);
  const className = control.kind === "matrix" || fields.length > 4 ? "fields grid" : "fields";
  for (const field of fields) field.ariaLabel = control.name;
  row.dataset.name = control.name;
  row.onchange = () => reinspect();
  row.append(name, element("div", { className }, ...fields));
  return row;
}

function numberField(value, change) {
  const field = element("input", { type: "number", step: "any", value: +value.toPrecision(5) });
  field.oninput = () => Number.isFinite(field.valueAsNumber) && change(field.valueAsNumber);
  return field;
}

function numberFields({ value }, set) {
  if (!value.length) return [element("span", { className: "quiet" }, "an array; use --set")];
  return value.map((each, index) => numberField(each, (typed) => set((value = value.with(index, typed)))));
}

function sliderFields({ value: [value], range }, set) {
  const reach = Math.max(1, 2 * Math.abs(value));
  const [min, max] = range ?? [value < 0 ? -reach : 0, reach];
  const slider = element("input", { type: "range", min, max, step: "any", value });
  const field = numberField(value, (typed) => set([(slider.value = typed)]));
  slider.oninput = () => set([(field.value = +slider.valueAsNumber.toPrecision(4))]);
  return [slider, field];
}

function colorFields({ value }, set) {
  const hex = (channel) => Math.round(255 * Math.min(Math.max(channel, 0), 1)).toString(16).padStart(2, "0");
  const picker = element("input", { type: "color", value: `#${value.slice(0, 3).map(hex).join("")}` });
  picker.oninput = () => {
    const rgb = picker.value.match(/\w\w/g).map((digits) => parseInt(digits, 16) / 255);
    set((value = [...rgb, ...value.slice(3)]));
  };
  const alpha = value.slice(3).map((each) => numberField(each, (typed) => set((value = value.with(3, typed)))));
  return [picker, ...alpha];
}

function toggleFields({ value: [value] }, set) {
  return [element("input", { type: "checkbox", checked: value !== 0, oninput: (event) => set([+event.target.checked]) })];
}

function choiceFields({ value: [value], choices }, set) {
  const options = choices.map(([name, number]) => new Option(name, number, false, number === value));
  return [element("select", { oninput: (event) => set([+event.target.value]) }, ...options)];
}

function textureFields({ name, value }, set, material, row) {
  const upload = (file) => {
    const reader = new FileReader();
    reader.onload = () => set({ name: file.name, data: reader.result.slice(reader.result.indexOf(",") + 1) });
    if (file) reader.readAsDataURL(file);
  };
  const chooser = element("input", { type: "file", hidden: true, onchange: () => upload(chooser.files[0]) });
  const thumbnail = element("label", { className: "thumbnail", title: "Drop an image here, or click to choose one" }, chooser);
  ask("/thumbnail", { material, name }).then((response) => response.blob()).then((blob) => {
    const onload = (event) => URL.revokeObjectURL(event.target.src);
    if (blob.size) thumbnail.append(element("img", { src: URL.createObjectURL(blob), alt: "", onload }));
  }, () => {});
  row.ondragover = () => row.classList.add("dropping");
  row.ondragleave = () => row.classList.remove("dropping");
  row.ondrop = (event) => upload(event.dataTransfer.files[0]);
  const names = new Set([value, ...state.patterns]);
  const options = [...names].map((each) => new Option(each || "none", each, false, each === value));
  return [thumbnail, element("select", { oninput: (event) => set(state.patterns.includes(event.target.value) ? event.target.value : null) }, ...options)];
}

const FIELDS = { number: sliderFields, color: colorFields, toggle: toggleFields, choice: choiceFields, texture: textureFields };

// Without these, a dropped file would take the page's place.
document.ondragover = document.ondrop = (event) => event.preventDefault();

// A section's list. It draws a few rows, and more on demand, so that its length costs no time.
const rowsPerStep = 100;

class List {
  constructor(section) {
    this.section = section;
    this.rows = []; // all of the section's
    this.box = make("div", "list");
    this.more = button("", () => this.draw(rowsPerStep).firstChild.focus(), "more");
    section.querySelector(".rows")?.append(this.box, this.more);
  }

  // show starts over with the rows that a view has, and returns their number.
  show(view, matches) {
    const {section: name, total} = this.section.dataset, filtered = isFiltered(view);
    this.matching = !filtered ? this.rows.filter(row => !row.extra) : !view.section || view.section === name ? this.rows.filter(matches) : [];
    this.drawn = 0;
    this.grouped = !filtered;
    this.box.replaceChildren();
    this.draw(view.section || "main" in this.section.dataset ? 30 : filtered ? 10 : 5);
    this.section.hidden = filtered && !this.matching.length;
    const badge = this.section.querySelector(".total"), some = filtered && this.matching.length < total;
    if (badge) badge.textContent = (some ? `${withCommas(this.matching.length)} of ` : "") + withCommas(total);
    return this.matching.length;
  }

  // draw adds the next n rows, and returns the first of them.
  draw(n) {
    const nodes = this.matching.slice(this.drawn, this.drawn + n).map(drawRow);
    for (const node of nodes) {
      const group = this.grouped && node.row.group;
      if (group && group.id !== this.matching[this.drawn - 1]?.group?.id) this.box.append(this.heading(group));
      node.classList.toggle("grouped", Boolean(group));
      this.box.append(node);
      this.drawn++;
    }
    const left = this.matching.length - this.drawn;
    this.box.hidden = !this.drawn;
    this.more.hidden = !left;
    this.more.textContent = left > rowsPerStep ? `Show ${rowsPerStep} more of ${withCommas(left)}` : `Show ${left} more`;
    return nodes[0];
  }

  heading({id, title, size}) {
    const listed = this.matching.filter(row => row.group?.id === id).length;
    return make("p", "group", make("b", "", title), listed < size && button(`Show all ${withCommas(size)}`, () => {
      filter({q: id, section: this.section.dataset.section});
      this.section.querySelector("h2").focus();
    }));
  }

  nodeOf(row) {
    return [...this.box.children].find(node => node.row === row);
  }

  // reveal returns a row's element. A row from far down the list is moved to its top.
  reveal(row) {
    const at = this.matching.indexOf(row);
    if (at >= this.drawn && at < this.drawn + rowsPerStep) {
      this.draw(at + 1 - this.drawn);
    } else if (!this.nodeOf(row)) {
      this.matching = [row, ...this.matching.filter(other => other !== row)];
      this.box.prepend(drawRow(row));
      this.drawn++;
      this.draw(0);
    }
    this.section.hidden = false;
    return this.nodeOf(row);
  }
}

import type { ReactNode } from "react";

interface Props {
  name: string;
  title: string;
  columns: string[];
  /** Each row's label and cells. */
  rows: [string, ReactNode[]][];
  /** Beside the title. */
  tools?: ReactNode;
  children?: ReactNode;
}

/** A card with a table, and then its notes. */
export function FigureTable({ name, title, columns, rows, tools, children }: Props) {
  return (
    // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it may scroll, and the keyboard must reach it then
    <section className="card scrolls" data-table={name} tabIndex={0}>
      <header className="row">
        <h3 className="grow">{title}</h3>
        {tools}
      </header>
      <table className="figure-table">
        <thead>
          <tr>
            <td />
            {columns.map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([label, cells], row) => (
            <tr key={row}>
              <th scope="row">{label}</th>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {children}
    </section>
  );
}

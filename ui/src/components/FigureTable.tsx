import type { ReactNode } from "react";

interface Props {
  name: string;
  title: string;
  columns: string[];
  /** Each row's label and cells. */
  rows: [string, ReactNode[]][];
  children: ReactNode;
}

/** A card with a table, and then its notes. */
export function FigureTable({ name, title, columns, rows, children }: Props) {
  return (
    <section className="card scrolls" data-table={name}>
      <h3>{title}</h3>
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

"""Tables in a PDF, found by its tags (`tagged`), its rules (`ruled`, `level_ruled`) or alignment.

`columns` and `rows` find the edges that no rule shows, `spans` the cells that cover several places,
and `cells` makes the table. `sections`, `side_by_side` and `stacked` then take apart what only
looks like one table or one row. `continued` mends a table that runs over a page break.
"""

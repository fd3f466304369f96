"""The colours that all pictures share."""

#: Okabe and Ito's colours, which colour-blind readers can tell apart, then Tol's.
PALETTE = (
    *("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"),
    *("#332288", "#999933", "#882255", "#44AA99", "#661100", "#777777"),
)
INK, MUTED, FAINT = "#1F2933", "#5F6B76", "#C3CAD1"

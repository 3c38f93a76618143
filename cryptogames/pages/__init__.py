"""Pages with no kernel: what stands behind their widgets."""

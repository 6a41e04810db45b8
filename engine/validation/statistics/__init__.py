"""The tests that reviewers ask for: of a lead, of the residuals and of the ranges."""

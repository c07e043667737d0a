"""How much do the results hang on K and θ?"""

import pandas as pd


def choice_of_k(sweeps: pd.DataFrame, theta: float) -> pd.DataFrame:
    columns = ["model", "layer", "k", "distortion", "silhouette", "percent"]
    return sweeps.loc[sweeps["theta"] == theta, columns]


def sensitivity(sweeps: pd.DataFrame) -> pd.DataFrame:
    return sweeps.groupby(["model", "k", "theta"], sort=False)["percent"].mean().reset_index()

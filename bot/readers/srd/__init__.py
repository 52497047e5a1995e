"""The JSON files of the fifth edition's SRD, as 5e-bits/5e-database lays them out."""

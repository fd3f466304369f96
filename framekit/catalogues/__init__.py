"""Glottolog's languages and Concepticon's concepts, from tables that ship with framekit and load on first use."""
